//! The state that every rig has: its view, and its seats with directors.

use super::look::aim::{self, AimPoint, AimRay};
use super::{own::Own, view::View};
use crate::motion::Vec3;
use crate::seam::{legacy::SavedLens, lens::Optics, probe::Probe, NodeHandle};
use fyrox::core::visitor::prelude::*;
use fyrox::scene::graph::Graph;

/// A rig's place with a director or a sequence, for one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub director: NodeHandle,
    pub optics: Option<Optics>,
    pub is_live: bool,
    /// Whether this is the rig that the director's player steered last.
    pub is_looking: bool,
    /// That player's body.
    pub body: NodeHandle,
    /// For this director alone, in place of the rig's.
    pub view: Option<View>,
    /// Seconds since a sequence that plays began to show it.
    pub cue: Option<f32>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(crate) struct Shot {
    pub lens: SavedLens,
    /// None while the rig has nothing to show.
    #[visit(skip)]
    pub view: Option<View>,
    /// The view last drawn, with any lean that was added to it and free of shake.
    #[visit(skip)]
    pub aim: Option<View>,
    #[visit(skip)]
    pub seats: Vec<Seat>,
    /// Whether a player is looking through it.
    #[visit(skip)]
    pub is_live: bool,
    #[visit(skip)]
    pub own: Own,
    /// The guns that have named this rig in this tick.
    #[visit(skip)]
    pub held: Own,
}

impl Shot {
    pub fn view_for(&self, director: NodeHandle) -> Option<View> {
        let seat = self.seats.iter().find(|seat| seat.director == director);
        seat.and_then(|seat| seat.view).or(self.view)
    }

    /// Seconds since a sequence that plays began to show it.
    pub fn cue(&self) -> Option<f32> {
        self.seats.iter().find_map(|seat| seat.cue)
    }

    /// The director that shows it, or else one that could.
    pub fn director(&self) -> NodeHandle {
        let rank = |seat: &&Seat| (seat.is_live, seat.is_looking);
        self.seats.iter().rev().max_by_key(rank).map_or(NodeHandle::NONE, |seat| seat.director)
    }

    pub fn aim_ray(&self) -> Option<AimRay> {
        self.aim.map(aim::aim_ray)
    }

    /// A shot is stopped by more than a camera is, so the rig's collision groups don't apply.
    pub fn aim_point(&self, graph: &Graph, view: View, muzzle: Vec3, range: f32) -> AimPoint {
        aim::aim_point(&Probe { groups: u32::MAX, ..self.own.probe(graph) }, &view, muzzle, range)
    }

    /// For a rig that is switched off.
    pub fn rest(&mut self) {
        (self.view, self.is_live) = (None, false);
    }
}
