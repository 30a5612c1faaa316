//! What the scripts share. Each module here uses only those listed before it.

pub(crate) mod problem;

pub(crate) mod ball;

pub(crate) mod carrier;

pub(crate) mod slot;

pub(crate) mod roster;

pub(crate) mod own;

pub(crate) mod choices;

pub(crate) mod lenses;

pub(crate) mod split;

pub(crate) mod volume;

pub(crate) mod cutscenes;

pub(crate) mod frame;

pub(crate) mod view;

pub(crate) mod look;

pub(crate) mod shot;

pub(crate) mod roles;

pub(crate) mod mount;

pub(crate) mod influence;

pub(crate) mod group;

pub(crate) mod targets;

pub(crate) mod wiring;

pub(crate) mod blend;

pub(crate) mod takeover;

pub(crate) mod routine;

pub(crate) mod sketch;

pub(crate) mod knob;

pub(crate) mod check;

pub(crate) mod part;

pub(crate) mod pointer;

pub(crate) mod troupe;

pub(crate) mod smooth;

pub(crate) mod keeper;

pub(crate) mod script;

pub(crate) mod controls;

pub(crate) mod impulse;

pub(crate) mod host;
