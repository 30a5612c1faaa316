//! The orbit and its arm.

pub mod aiming;
pub mod arm_at_rest;
pub mod blocking;
pub mod calls;
pub mod falls;
pub mod feel;
pub mod gliding;
pub mod ignore_set;
pub mod lock_on;
pub mod model_viewer;
pub mod moving_things;
pub mod occluders;
pub mod occlusion;
pub mod passers_by;
pub mod shapes;
pub mod sliding;
pub mod third_person;
pub mod whole_course;
