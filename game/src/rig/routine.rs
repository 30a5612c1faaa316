//! The steps that every rig's tick has: begin, read the optics and the input, and show the view.

use super::frame::Frame;
use super::look::input::{self, Relay, Senses};
use super::roles::{Director, Rig};
use super::shot::{Seat, Shot};
use super::{view::View, wiring};
use crate::seam::lens::{self, Optics};
use crate::seam::loan::{flag, Asset};
use crate::seam::{hierarchy, role, NodeHandle};
use crate::settings::look::InputSettings;

/// Finds whether the rig is live and what is its player's own. Gives the rig's own camera.
pub(crate) fn begin(
    frame: &Frame,
    shot: &mut Shot,
    camera_link: NodeHandle,
    subject: NodeHandle,
    ignored: &[NodeHandle],
) -> NodeHandle {
    let graph = &*frame.graph;
    let find = if shot.seats.is_empty() { wiring::camera } else { wiring::screen_camera };
    let camera = find(graph, frame.node, camera_link);
    shot.view = None;
    shot.is_live = match shot.seats.as_slice() {
        [] => hierarchy::node(graph, camera).is_none_or(|camera| !lens::is_switched_off(camera)),
        seats => seats.iter().any(|seat| seat.is_live),
    };

    shot.own.clear();
    shot.own.add_character(graph, &frame.commons.roster, subject);
    shot.own.add_all(&shot.held);
    shot.held.clear();
    let directors = shot.seats.iter().map(|seat| seat.director);
    for node in directors.chain([frame.node]).chain(ignored.iter().copied()) {
        shot.own.add(node);
    }
    camera
}

/// The optics of the camera that shows the rig. Of several, they are those that need most room.
pub(crate) fn optics(
    frame: &Frame,
    shot: &Shot,
    camera: NodeHandle,
    player: u32,
) -> Option<Optics> {
    let own = wiring::optics(frame, camera, player);
    let lent = shot.seats.iter().filter_map(|seat| seat.optics);
    let lent = lent.map(|lent| {
        let own = own.filter(|own| own.is_perspective() == lent.is_perspective());
        lent.with(own.map(|own| own.fov), own.and_then(|own| own.size))
    });
    let room = |optics: &Optics| optics.near_radius(optics.fov * optics.widening);
    lent.max_by(|a, b| room(a).total_cmp(&room(b))).or(own)
}

/// What reaches a steered rig in this tick.
pub(crate) fn senses(frame: &mut Frame, shot: &Shot, player: u32, input: &InputSettings) -> Senses {
    let mut relay = Relay::default();
    for seat in shot.seats.iter().filter(|seat| seat.is_live) {
        if let Some(director) = role::get_mut::<dyn Director>(frame.graph, seat.director) {
            relay.add(director.relay().take());
        }
    }
    let is_paused = frame.now.is_paused || frame.commons.is_taken(player);
    Senses { relay, is_live: shot.is_live, is_paused, ..devices(frame, player, input) }
}

/// What a player's own devices say. The mouse is the first player's.
pub(crate) fn devices(frame: &Frame, player: u32, settings: &InputSettings) -> Senses {
    let heard = (player == 0).then(|| frame.now.mouse.heard(input::grip(settings)));
    Senses {
        heard: heard.unwrap_or_default(),
        relay: Relay::default(),
        pad: if *settings.gamepad { frame.now.pads.of(player) } else { Default::default() },
        help: Default::default(),
        preferences: frame.now.preferences(player),
        is_live: true,
        is_paused: false,
    }
}

/// Leaves the view for the directors, or with none, gives its field of view to the rig's camera.
pub(crate) fn show(frame: &mut Frame, shot: &mut Shot, camera: NodeHandle, mut view: View) {
    let is_seated = !shot.seats.is_empty();
    let has_news = is_seated || view.fov.is_some() || view.size.is_some() || view.fov_factor != 1.0;
    if let Some(optics) = has_news.then(|| Optics::of(frame.graph, camera, None)).flatten() {
        view.fov = view.fov.or(optics.is_perspective().then_some(optics.fov));
        view.size = view.size.or(optics.size);
        if !is_seated {
            frame.commons.lenses.scale(camera, view.factor(Some(optics)));
        }
    }
    (shot.view, shot.aim) = (Some(view), Some(view));
}

/// Lends a camera to a rig. Its own would draw over that, so it is switched off.
pub(crate) fn seat(frame: &mut Frame, handle: NodeHandle, seat: Seat, lent: NodeHandle) {
    let Some(rig) = role::get_mut::<dyn Rig>(frame.graph, handle) else { return };
    rig.shot_mut().seats.push(seat);
    let link = rig.camera_link();
    let own = wiring::screen_camera(frame.graph, handle, link);
    // Some other director may hang below the rig.
    let is_a_directors = hierarchy::upward(frame.graph, own)
        .take_while(|(node, _)| *node != handle)
        .any(|(_, node)| role::has::<dyn Director>(node));
    if own != lent && !is_a_directors {
        frame.commons.loans.borrow(frame.graph, own, Asset::CameraOn, |_| flag(false));
    }
}
