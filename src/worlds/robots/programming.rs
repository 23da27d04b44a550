//! Writing the rule: its file, its flags, its course, and the panel that starts an outside program.

use super::rules::ROBOT_WORLD;
use super::rules::fleet::Fleet;
use super::rules::params::{
    BARRIER_COLS, BARRIER_ROWS, ENDLESS, HEIGHT, PASS_THROUGH, ROBOTS, SOURCE, STRATEGY, TASK,
    WIDTH, rule_source, strategy,
};
use super::rules::rule::{RuleState, api};
use super::rules::{params::FieldTask, tasks};
use crate::code::outside::Bot;
use crate::code::{self, Source};
use crate::document::catalog::CatalogAppExt;
use crate::document::catalog::{Contents, FileFormat, Opening};
use crate::document::requests::Change;
use crate::document::scene::{Run, Scene};
use crate::files::{self, Failure};
use crate::lessons::course::{BuiltInTask, Course, Generated, Limits, Scoring};
use crate::lessons::task_note;
use crate::playback::run_view::ShownRun;
use crate::sim::{ExternalBots, Params, Roster, Value, WorldSpec};
use crate::subcommand::sources::{FlagAppExt, SourceOptions, WorldFlag};
use crate::subcommand::starter_bots::StarterAppExt;
use crate::subcommand::starter_bots::starter_bot;
use crate::text::{Phrase, Text, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use bevy::prelude::*;
use egui::{Button, Label, TextEdit, Ui};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub(super) fn plugin(app: &mut App) {
    for format in &*RULE_FILES {
        app.add_format(format);
    }
    app.add_flag(&PROGRAM_FLAG)
        .add_flag(&BOT_FLAG)
        .add_entry(&COURSE)
        .add_starter_bot(starter_bot!("robot_rule.py"))
        .add_starter_bot(starter_bot!("robot_rule.php"))
        .add_world_panel(&ROBOT_WORLD, Slot::World, show_outside_rule);
}

pub(super) static COURSE: Course = Course {
    world_type: &ROBOT_WORLD,
    title: Phrase("The robots' rule", "Die Regel der Roboter"),
    place: 2,
    first_steps: None,
    generated: Some(Generated {
        task: &TASK,
        tasks: built_in_tasks,
        vary,
    }),
    limits: Limits {
        ticks: 1000,
        steps_a_world: 200_000_000,
        steps: 400_000_000,
        gives_up: false,
    },
    steps: |world| world.resource::<RuleState>().work,
    scoring: Some(Scoring {
        label: Phrase("Robots home", "Roboter im Ziel"),
        share: |world| {
            [
                world.resource::<Fleet>().arrived.into(),
                world.resource::<Roster>().count() as u64,
            ]
        },
        rivals: &["classic", "sidestep", "shortest", "cooperative"],
    }),
    fixed_goal: Some(Phrase(
        "All have to get home. Drag a target to move it.",
        "Alle müssen ins Ziel. Ziehe ein Ziel, um es zu verschieben.",
    )),
    blank_rows: &[
        "...........",
        "...........",
        "...........",
        ".A.......a.",
        "...........",
        "...........",
        "...........",
    ],
    is_program: |source| source.has_entry(&api::RULE_API),
    assemble: |source, beside| {
        source
            .with_imports(beside)
            .unwrap_or_else(|| source.clone())
    },
    in_print: |source, _| source.text().into(),
    essence: Source::essence,
};

/// In Java and in Python.
macro_rules! solution {
    ($name:literal) => {
        [
            include_str!(concat!("../../../assets/java/robots/", $name, ".java")),
            include_str!(concat!("../../../assets/python/robots/", $name, ".py")),
        ]
    };
}

fn built_in_tasks() -> Vec<BuiltInTask> {
    let solution = |task| match task {
        FieldTask::None | FieldTask::OpenField => solution!("straight"),
        FieldTask::OneWall | FieldTask::Door => solution!("along-the-wall"),
        FieldTask::Crossing | FieldTask::DeadEnd | FieldTask::CrowdedDoor => solution!("explorer"),
    };
    tasks::all()
        .map(|(name, task)| BuiltInTask {
            name,
            text: task.words(),
            hint: hint(task),
            solution: solution(task)[0], python_solution: solution(task)[1], python_hint: (task == FieldTask::OpenField).then_some(Phrase(
 "Compare the robot's place with its target's, once for x and once for y. Each gives -1, 0 or 1 for `robot.move`.",
 "Vergleiche den Platz des Roboters mit dem seines Ziels, einmal für x und einmal für y. Das ergibt je -1, 0 oder 1 für `robot.move`.")),
        })
        .collect()
}

fn hint(task: FieldTask) -> Phrase {
    match task {
        FieldTask::None | FieldTask::OpenField => Phrase(
            "Compare the robot's place with its target's, once for x and once for y. `Integer.signum` turns a difference into -1, 0 or 1.",
            "Vergleiche den Platz des Roboters mit dem seines Ziels, einmal für x und einmal für y. `Integer.signum` macht aus einer Differenz -1, 0 oder 1.",
        ),
        FieldTask::OneWall => Phrase(
            "Look whether the next cell is free before you step. If it is not, go along the wall.",
            "Schau vor jedem Schritt, ob das nächste Feld frei ist. Wenn nicht, geh an der Wand entlang.",
        ),
        FieldTask::Crossing => Phrase(
            "If all robots give way to the same side, as on a road, two that meet get past each other.",
            "Weichen alle Roboter wie auf der Straße zur selben Seite aus, kommen zwei aneinander vorbei.",
        ),
        FieldTask::Door => Phrase(
            "Go along the wall in one direction. Where the way ends, turn that direction round, and keep it until the door.",
            "Geh in einer Richtung an der Wand entlang. Endet der Weg, kehr die Richtung um und behalte sie bis zur Tür.",
        ),
        FieldTask::DeadEnd => Phrase(
            "Count how often the robot has stood on each cell, and prefer the cells where it has been least.",
            "Zähle, wie oft der Roboter auf jedem Feld war, und bevorzuge die Felder, auf denen er am seltensten stand.",
        ),
        FieldTask::CrowdedDoor => Phrase(
            "A robot that only waits blocks the door for ever. One that makes room after a while lets the others through.",
            "Ein Roboter, der nur wartet, versperrt die Tür für immer. Einer, der nach einer Weile Platz macht, lässt die anderen durch.",
        ),
    }
}

/// From 11 × 7 cells to 35 × 19, with more robots on the larger.
fn vary(params: &mut Params, number: usize) {
    let height = 7 + number / 8;
    params.follow(&WIDTH, 11 + number / 4);
    params.follow(&HEIGHT, height);
    let robots = match params.choice(&TASK) {
        FieldTask::None => 1 + number / 10,
        task => task.robots(height as u32),
    };
    params.follow(&ROBOTS, robots);
    for barriers in [&BARRIER_ROWS, &BARRIER_COLS] {
        params.follow(barriers, params.number(barriers).min(3) as usize);
    }
    for switch in [&ENDLESS, &PASS_THROUGH] {
        params.store(switch, Value::Flag(false));
    }
}

static RULE_FILES: LazyLock<Vec<FileFormat>> = LazyLock::new(|| {
    let format = FileFormat {
        world_type: &ROBOT_WORLD,
        extension: "",
        read: |file| api::is_rule(&file.source()).then(|| open_rule(file)),
        write: Some(write_rule),
        contents: Contents::Program,
        export: None,
    };
    format.in_each_language()
});

fn read_rule(path: &Path) -> Result<Source, Text> {
    let extension = files::extension(path);
    if extension == "php" {
        return Err(text!(
            "this is neither Java nor Python. Start it as a program, with --bot 'cmd:COMMAND FILE'",
            "das ist weder Java noch Python. Starte es als Programm, mit --bot 'cmd:BEFEHL DATEI'"
        ));
    }
    Ok(Source::of_file(
        &extension,
        &files::read_text(path, code::MAX_BYTES as u64)?,
    ))
}

fn set_rule(scene: &mut Scene, source: Source, path: &Path) -> Result<(), Text> {
    // Code that is put together from several files is saved to none of them.
    let whole = source.with_imports_beside(path);
    scene.program_file = whole.is_none().then(|| path.into());
    scene.spec.set(SOURCE.key, &whole.unwrap_or(source).into())
}

/// A rule gets the field on screen.
fn open_rule(file: &Opening) -> Result<Scene, Text> {
    let mut scene = file
        .shown_scene(&ROBOT_WORLD)
        .unwrap_or_else(|| Scene::new(WorldSpec::new(&ROBOT_WORLD)));
    scene.spec.external_bots = ExternalBots::default();
    set_rule(&mut scene, file.source(), file.path)?;
    Ok(scene)
}

/// The user's own rule, even while a sample is chosen.
fn write_rule(run: &Run, path: &Path) -> Result<(), Failure> {
    let spec = run.log.amended_start(u64::MAX).spec;
    let own = spec.params.program(&SOURCE).cloned();
    let source = own.or(rule_source(&spec.params)).ok_or_else(|| {
        files::about(
            path,
            text!(
                "there is no rule to save",
                "es gibt keine Regel zum Speichern"
            ),
        )
    })?;
    task_note::save_with_note(&source, &spec, path)
}

static PROGRAM_FLAG: WorldFlag = WorldFlag {
    world_type: &ROBOT_WORLD,
    name: "program",
    describe: |flag| {
        flag.value_name("FILE")
            .value_parser(clap::value_parser!(PathBuf))
            .help("The robots' rule: a .java or .py file")
    },
    open: None,
    set_defaults: None,
    apply: |scene, _, options| {
        let Some(path) = options.flags.0.get_one::<PathBuf>("program") else {
            return Ok(());
        };
        read_rule(path)
            .and_then(|code| set_rule(scene, code, path))
            .map_err(|problem| files::about(path, problem))
    },
};

static BOT_FLAG: WorldFlag = WorldFlag {
    name: "bot",
    describe: |flag| {
        flag.value_name("SPEC")
            .action(clap::ArgAction::Append)
            .help("The robots' rule in any language: cmd:COMMAND")
    },
    apply: seat_from_flag,
    ..PROGRAM_FLAG
};

fn seat_from_flag(scene: &mut Scene, _: &Path, options: &SourceOptions) -> Result<(), Text> {
    match options
        .flags
        .0
        .get_many::<String>("bot")
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()[..]
    {
        [bot] => seat(&mut scene.spec, bot),
        _ => Err(text!(
            "all robots share one rule, so give one --bot",
            "alle Roboter teilen eine Regel, gib also nur ein --bot an"
        )),
    }
}

fn seat(spec: &mut WorldSpec, bot: &str) -> Result<(), Text> {
    let bot = Bot::parse(bot).unwrap_or_else(|| {
        Err(text!(
            "`{bot}` has to begin with cmd:",
            "`{bot}` muss mit cmd: beginnen"
        ))
    })?;
    spec.external_bots = ExternalBots(vec![(0, bot)]);
    spec.set(STRATEGY.key, &Value::Name("own".into()))
}

fn show_outside_rule(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    mut typed: Local<String>,
) {
    if !strategy(run.simulation.params()).is_rule() {
        return;
    }
    let seated = run.world().resource::<ExternalBots>().0.first();
    let title = Phrase("Rule in another language", "Regel in anderer Sprache");
    widgets::section(ui, title, panel.language(), seated.is_some(), |ui| {
        if let Some((_, bot)) = seated {
            ui.add(Label::new(&bot.address).truncate());
            widgets::obey(
                ui.button(UiCommand::Check.label().get(panel.language())),
                &mut panel,
                UiCommand::Check,
            );
            if ui
                .button(panel.say(Phrase("Back to the editor", "Zurück zum Editor")))
                .clicked()
            {
                panel.change(Change::Respec(Arc::new(|spec| {
                    spec.external_bots = ExternalBots::default();
                    Ok(())
                })));
            }
            return;
        }
        let label = ui.weak(panel.say(Phrase(
            "The command that starts it",
            "Der Befehl, der sie startet",
        )));
        ui.add(
            TextEdit::singleline(&mut *typed)
                .hint_text("php robot_rule.php")
                .desired_width(f32::INFINITY),
        )
        .labelled_by(label.id);
        let command = typed.trim().trim_start_matches("cmd:");
        if ui
            .add_enabled(
                !command.is_empty(),
                Button::new(panel.say(Phrase("Start it", "Starten"))),
            )
            .clicked()
        {
            let bot = format!("cmd:{command}");
            panel.change(Change::Respec(Arc::new(move |spec| seat(spec, &bot))));
        }
    });
}
