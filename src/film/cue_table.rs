//! A `[[cue]]` of a scene file, which may hold several cues of one tick.

use serde::{Deserialize, Serialize};

use crate::document::catalog::{Catalog, CatalogAppExt, SceneTable, TypedTable};
use crate::document::cue::{Cue, CueKind, Fade, Trim};
use crate::document::formats::read_table;
use crate::document::presentation::{ParamValues, Presentation};
use crate::document::viewing::{CameraView, Overlays, ScoreCard, Speed, ViewKind};
use crate::sim::{Edit, Value, WorldSpec};
use crate::text::{Text, text};
use bevy::prelude::App;

pub(super) fn plugin(app: &mut App) {
    app.add_entry(&CUES);
}

static CUES: SceneTable = SceneTable {
    name: "cue",
    read,
    complete: |_, _| Ok(()),
    write,
    is_whole: |_| true,
    check_saving: |_| Ok(()),
};

fn read(
    typed: TypedTable,
    _: &mut WorldSpec,
    presentation: &mut Presentation,
    _: &Catalog,
) -> Result<(), Text> {
    let mut tables: Vec<CueTable> = read_table(typed.value, typed.line_at)?;
    if tables
        .iter()
        .any(|table| table.follow.is_some() && table.ride.is_some())
    {
        return Err(text!(
            "a cue takes `follow` or `ride`, not both",
            "ein Einsatz nimmt `follow` oder `ride`, nicht beides"
        ));
    }
    tables.sort_by_key(|table| table.tick.0);
    presentation.cues = tables.iter().flat_map(CueTable::cues).collect();
    Ok(())
}

fn write(_: &WorldSpec, presentation: &Presentation) -> Option<String> {
    #[derive(Serialize)]
    struct Written {
        cue: Vec<CueTable>,
    }

    let cue = tables(&presentation.cues);
    (!cue.is_empty())
        .then(|| toml::to_string(&Written { cue }).expect("cues hold only what TOML can express"))
}

/// For a card or a chart whose table does not say how long it stays.
const COVER_SECONDS: f64 = 3.0;
const FADE_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
struct Tick(u64);

impl TryFrom<Value> for Tick {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Number(tick @ 0..) => Ok(Self(tick as u64)),
            Value::Name(name) if name == "end" => Ok(Self(Cue::AT_END)),
            _ => Err("the tick of a cue is a whole number from 0, or \"end\""),
        }
    }
}

impl From<Tick> for Value {
    fn from(Tick(tick): Tick) -> Self {
        i64::try_from(tick).map_or_else(|_| Self::Name("end".into()), Self::Number)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CueTable {
    tick: Tick,
    delay: Option<f64>,
    idle_beats: Option<u64>,
    speed: Option<Speed>,
    pause: Option<f64>,
    seconds: Option<f64>,
    glide: Option<f64>,
    view: Option<ViewKind>,
    scores: Option<ScoreCard>,
    follow: Option<String>,
    ride: Option<String>,
    select: Option<String>,
    spotlight: Option<String>,
    callout: Option<String>,
    chart: Option<usize>,
    fade: Option<Fade>,
    trim: Option<Trim>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stop: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    told: bool,
    overlays: Option<Overlays>,
    card: Option<Text>,
    caption: Option<Text>,
    says: Option<Text>,
    camera: Option<CameraView>,
    #[serde(skip_serializing_if = "ParamValues::is_empty")]
    set: ParamValues,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    edits: Vec<Edit>,
}

impl CueTable {
    /// What holds the run comes last, so that the others begin with it.
    fn cues(&self) -> Vec<Cue> {
        let settings = self
            .set
            .clone()
            .into_iter()
            .map(|(key, value)| Edit::Set { key, value });
        let edits: Vec<_> = settings.chain(self.edits.clone()).collect();
        let idle_beats = self.idle_beats.unwrap_or(0);
        let follow = self.ride.clone().or(self.follow.clone());
        let camera = (self.camera.is_some() || follow.is_some()).then(|| CueKind::Camera {
            view: self.camera,
            follow,
            rides: self.ride.is_some(),
        });
        let callout = self.callout.clone().map(|actor| CueKind::Callout {
            actor,
            says: self.says.clone(),
        });
        let hold = self
            .card
            .clone()
            .map(CueKind::Card)
            .or(self.pause.map(|_| CueKind::Pause));
        let parts = [
            (
                (!edits.is_empty()).then_some(CueKind::Edits { edits, idle_beats }),
                None,
            ),
            (self.speed.map(CueKind::Speed), None),
            (self.overlays.clone().map(CueKind::Overlays), None),
            (self.view.map(CueKind::View), None),
            (self.scores.map(CueKind::Scores), None),
            (camera, self.glide),
            (self.select.clone().map(CueKind::Select), None),
            (self.caption.clone().map(CueKind::Caption), self.seconds),
            (self.spotlight.clone().map(CueKind::Spotlight), self.seconds),
            (callout, self.seconds),
            (
                self.chart.map(CueKind::Chart),
                self.seconds.or(self.pause).or(Some(COVER_SECONDS)),
            ),
            (
                self.fade.map(CueKind::Fade),
                self.seconds.or(Some(FADE_SECONDS)),
            ),
            (self.trim.map(CueKind::Trim), None),
            (self.stop.then_some(CueKind::Stop), None),
            (hold, self.pause.or(self.seconds).or(Some(COVER_SECONDS))),
        ];
        let cue = |(kind, seconds): (Option<CueKind>, _)| {
            let kind = kind?;
            let can_wait = !kind.sets_pace() || (kind.holds() && self.tick.0 == Cue::AT_END);
            let delay = self.delay.filter(|_| can_wait).unwrap_or(0.0);
            Some(Cue {
                tick: self.tick.0,
                delay,
                seconds,
                is_told: self.told
                    && matches!(
                        kind,
                        CueKind::Caption(_) | CueKind::Card(_) | CueKind::Camera { .. }
                    ),
                kind,
            })
        };
        parts.into_iter().filter_map(cue).collect()
    }

    fn of(cues: &[Cue]) -> Self {
        let mut table = Self::default();
        for cue in cues {
            table.take(cue.clone());
        }
        table
    }

    fn take(&mut self, cue: Cue) {
        self.tick = Tick(cue.tick);
        self.told |= cue.is_told;
        self.delay = self.delay.or((cue.delay > 0.0).then_some(cue.delay));
        let seconds = match cue.kind {
            CueKind::Card(_) | CueKind::Pause => &mut self.pause,
            CueKind::Camera { .. } => &mut self.glide,
            _ => &mut self.seconds,
        };
        *seconds = seconds.or(cue.seconds);
        match cue.kind {
            CueKind::Edits { edits, idle_beats } => {
                self.idle_beats = (idle_beats > 0).then_some(idle_beats);
                self.take_edits(edits);
            }
            CueKind::Speed(speed) => self.speed = Some(speed),
            CueKind::Overlays(overlays) => self.overlays = Some(overlays),
            CueKind::View(kind) => self.view = Some(kind),
            CueKind::Scores(scores) => self.scores = Some(scores),
            CueKind::Stop => self.stop = true,
            CueKind::Camera {
                view,
                follow,
                rides: true,
            } => (self.camera, self.ride) = (view, follow),
            CueKind::Camera { view, follow, .. } => (self.camera, self.follow) = (view, follow),
            CueKind::Select(actor) => self.select = Some(actor),
            CueKind::Caption(words) => self.caption = Some(words),
            CueKind::Spotlight(actor) => self.spotlight = Some(actor),
            CueKind::Callout { actor, says } => (self.callout, self.says) = (Some(actor), says),
            CueKind::Chart(number) => self.chart = Some(number),
            CueKind::Fade(fade) => self.fade = Some(fade),
            CueKind::Trim(trim) => self.trim = Some(trim),
            CueKind::Card(words) => self.card = Some(words),
            CueKind::Pause => {}
        }
    }

    /// `set` is read in the order of its keys, so it only takes what stands in that order.
    fn take_edits(&mut self, edits: Vec<Edit>) {
        for edit in edits {
            match edit {
                Edit::Set { key, value }
                    if self.edits.is_empty() && self.set.keys().all(|other| *other < key) =>
                {
                    self.set.insert(key, value);
                }
                // TOML has no word for it, and a film declines a question anyway.
                Edit::Answer(None) => {}
                edit => self.edits.push(edit),
            }
        }
    }
}

/// Cues share a table as long as that reads back the same.
fn tables(mut cues: &[Cue]) -> Vec<CueTable> {
    let mut tables = Vec::new();
    while !cues.is_empty() {
        let reads_back = |count: &usize| CueTable::of(&cues[..*count]).cues() == cues[..*count];
        let count = (2..=cues.len()).take_while(reads_back).last().unwrap_or(1);
        tables.push(CueTable::of(&cues[..count]));
        cues = &cues[count..];
    }
    tables
}
