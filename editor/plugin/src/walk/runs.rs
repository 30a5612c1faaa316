//! What the camera did on a looped walk, under this tuning and earlier ones, and how to say that.

use fyrox_camera_rig::tooling::ViewSample;
use fyrox_camera_rig::{report::ArmAction, Explanation};
use fyroxed_base::FIXED_TIMESTEP;

/// Each has a sample for each frame of the walk.
#[derive(Default)]
pub struct Runs {
    /// While a setting is dragged, the loop writes over this as it goes.
    pub shown: Vec<ViewSample>,
    measured: Vec<ViewSample>,
    before: Vec<ViewSample>,
    /// The walk's first run, once that is no longer the one before.
    pub first: Vec<ViewSample>,
    /// Whether there was an edit since `measured`.
    pub is_outdated: bool,
    /// It counts the changes, so that the chart knows when to be drawn anew.
    pub version: u64,
}

impl Runs {
    pub fn earlier(&self) -> &[ViewSample] {
        if self.is_outdated {
            &self.measured
        } else {
            &self.before
        }
    }

    pub fn overwrite(&mut self, frame: usize, sample: ViewSample) {
        if let Some(shown) = self.shown.get_mut(frame).filter(|_| self.is_outdated) {
            *shown = sample;
            self.version += 1;
        }
    }

    /// An edit that made no difference keeps the run before.
    pub fn finish(&mut self, run: Vec<ViewSample>) {
        let is_same = run.len() == self.measured.len()
            && run.iter().zip(&self.measured).all(|(new, old)| looks_the_same(new, old));
        if !is_same {
            let dropped = std::mem::replace(&mut self.before, std::mem::take(&mut self.measured));
            if self.first.is_empty() {
                self.first = dropped;
            }
        }
        self.measured = run.clone();
        self.shown = run;
        self.is_outdated = false;
        self.version += 1;
    }
}

fn looks_the_same(a: &ViewSample, b: &ViewSample) -> bool {
    /// Metres.
    const UNSEEN: f32 = 0.01;
    let length = |sample: &ViewSample| sample.arm.map_or(0.0, |(length, _)| length);
    (a.has_cut, a.is_hidden) == (b.has_cut, b.is_hidden) && (length(a) - length(b)).abs() < UNSEEN
}

pub fn is_marked(sample: &ViewSample) -> bool {
    sample.has_cut || sample.is_hidden
}

/// Such as "2 cuts, hidden for 0.4 s".
pub fn summary(run: &[ViewSample]) -> String {
    let cuts = match run.iter().filter(|it| it.has_cut).count() {
        0 => "no cuts".to_owned(),
        1 => "1 cut".to_owned(),
        count => format!("{count} cuts"),
    };
    match run.iter().filter(|it| it.is_hidden).count() {
        0 => format!("{cuts}, never hidden"),
        ticks => format!("{cuts}, hidden for {:.2} s", ticks as f32 * FIXED_TIMESTEP),
    }
}

/// What is wrong at a mark, and which settings bear on it.
pub fn advice(explanation: &Explanation) -> Option<String> {
    let arm = explanation.arm.as_ref();
    if let Some(cut) = arm.filter(|it| it.action == ArmAction::Cut) {
        return Some(format!(
            "Arm: {cut}. Under Collision, more Look Ahead or Max Speed may avoid it."
        ));
    }
    let Some(blocker) = &explanation.hidden_by else {
        return explanation.has_cut.then(|| format!("A cut: {}.", explanation.reason));
    };
    let cure = if arm.is_some_and(|it| it.action != ArmAction::Off) {
        "Under Collision, try less Grace or more Look Ahead, and check Blocking Groups."
    } else {
        "This rig's Collision is off."
    };
    Some(format!("Hidden: behind {blocker}. {cure}"))
}
