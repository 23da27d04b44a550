//! A state machine as the original's XML, which is also how the parameter `source` holds it.

use super::{Automaton, Case, MAX_COMMANDS, MAX_ROWS, MAX_STATES, Row, State};

use crate::text::{Phrase, Text, text};
use crate::worlds::kara::rules::kara_action::KaraAction;
use crate::worlds::kara::rules::sensors::Sensor;
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

pub(crate) const EXTENSION: &str = "kara";
/// Of machines, and of the worlds that the Kara of state machines opens.
pub(crate) const VERSION: &str = "KaraX 1.0 kara";

/// By the number that stands for each.
const ANSWERS: [Option<bool>; 3] = [None, Some(true), Some(false)];

/// No diagram reaches further from its origin.
const FARTHEST: f32 = 100_000.0;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct XmlStateMachines {
    #[serde(rename = "@version")]
    version: String,
    #[serde(rename = "XmlStateMachine")]
    machines: Vec<XmlStateMachine>,
    #[serde(rename = "XmlSensorDefinition", skip_deserializing)]
    sensors: Vec<XmlSensorDefinition>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct XmlStateMachine {
    #[serde(rename = "@startState", skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(rename = "@actor")]
    actor: String,
    #[serde(rename = "XmlState")]
    states: Vec<XmlState>,
    #[serde(rename = "XmlTransition")]
    transitions: Vec<XmlTransition>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct XmlState {
    #[serde(rename = "@name")]
    name: String,
    #[serde(rename = "@finalstate")]
    is_final: bool,
    #[serde(rename = "@x")]
    x: Option<f32>,
    #[serde(rename = "@y")]
    y: Option<f32>,
    #[serde(rename = "XmlDescription")]
    description: String,
    #[serde(rename = "XmlSensors")]
    sensors: XmlSensors,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct XmlTransition {
    #[serde(rename = "@from")]
    from: String,
    #[serde(rename = "@to")]
    to: String,
    #[serde(rename = "XmlSensorValues")]
    values: XmlSensorValues,
    #[serde(rename = "XmlCommands")]
    commands: XmlCommands,
}

#[derive(Default, Deserialize, Serialize)]
struct XmlSensors {
    #[serde(rename = "XmlSensor", default)]
    list: Vec<Named>,
}

#[derive(Default, Deserialize, Serialize)]
struct XmlSensorValues {
    #[serde(rename = "XmlSensorValue", default)]
    list: Vec<XmlSensorValue>,
}

#[derive(Default, Deserialize, Serialize)]
struct XmlCommands {
    #[serde(rename = "XmlCommand", default)]
    list: Vec<Named>,
}

#[derive(Deserialize, Serialize)]
struct Named {
    #[serde(rename = "@name", default)]
    name: String,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct XmlSensorValue {
    #[serde(rename = "@name")]
    name: String,
    #[serde(rename = "@value")]
    value: usize,
}

#[derive(Serialize)]
struct XmlSensorDefinition {
    #[serde(rename = "@identifier")]
    identifier: &'static str,
    #[serde(rename = "@name")]
    name: &'static str,
    #[serde(rename = "@description")]
    description: String,
}

pub(crate) fn read(xml: &str) -> Result<Automaton, Text> {
    if !(xml.trim_start().starts_with('<') && xml.contains("<XmlStateMachine")) {
        return Err(text!(
            "this is not a state machine of Kara: it has to begin with <XmlStateMachines>",
            "das ist kein Kara-Automat: Er muss mit <XmlStateMachines> beginnen"
        ));
    }
    let machine = only_machine(parse(xml)?)?;
    check_count(
        machine.states.len(),
        MAX_STATES,
        Phrase("states", "Zustände"),
    )?;

    let mut automaton = Automaton {
        states: Vec::new(),
        start: None,
    };
    for state in machine.states {
        let state = read_state(state, &automaton)?;
        automaton.states.push(state);
    }
    let finals = automaton
        .states
        .iter()
        .filter(|state| state.is_final)
        .count();
    if finals != 1 {
        return Err(text!(
            "a state machine has one final state, and this has {finals}",
            "ein Automat hat genau einen Endzustand, dieser hat {finals}"
        ));
    }
    for transition in &machine.transitions {
        add_row(&mut automaton, transition)?;
    }
    automaton.start = machine
        .start
        .map(|name| state_named(&automaton, &name))
        .transpose()?;
    Ok(automaton)
}

fn parse(xml: &str) -> Result<XmlStateMachines, Text> {
    let mut reader = quick_xml::de::Deserializer::from_str(xml);
    XmlStateMachines::deserialize(&mut reader).map_err(|error| {
        let position = reader.get_ref().get_ref().buffer_position() as usize;
        let line = xml
            .bytes()
            .take(position)
            .filter(|byte| *byte == b'\n')
            .count()
            + 1;
        text!(
            "the XML is broken or cut off: {error}",
            "das XML ist fehlerhaft oder bricht ab"
        )
        .on_line(line)
    })
}

fn only_machine(mut file: XmlStateMachines) -> Result<XmlStateMachine, Text> {
    for product in ["MultiKara", "TuringKara", "LegoKara"] {
        if file.version.ends_with(&product.to_lowercase()) {
            return Err(text!(
                "this is a program for {product}, which is not supported",
                "das ist ein Programm für {product}, das nicht unterstützt wird"
            ));
        }
    }
    let count = file.machines.len();
    file.machines.pop().filter(|_| count == 1).ok_or_else(|| {
        text!(
            "<XmlStateMachines> has to hold one state machine, not {count}",
            "<XmlStateMachines> muss genau einen Automaten enthalten, nicht {count}"
        )
    })
}

fn check_count(count: usize, most: usize, things: Phrase) -> Result<(), Text> {
    if count <= most {
        return Ok(());
    }
    Err(text!("there are more than {most}", "es gibt mehr als {most}").join(" ", things))
}

fn read_state(state: XmlState, earlier: &Automaton) -> Result<State, Text> {
    let XmlState {
        name,
        is_final,
        x,
        y,
        description,
        sensors,
    } = state;
    if earlier.find(&name).is_some() {
        return Err(text!(
            "two states are named `{name}`",
            "zwei Zustände heißen `{name}`"
        ));
    }
    let given = x.zip(y).map(|(x, y)| Vec2::new(x, y));
    let place = given.filter(|place| place.abs().cmple(Vec2::splat(FARTHEST)).all());
    let mut state = State {
        name,
        description,
        is_final,
        place: place.unwrap_or_else(|| earlier.free_place()),
        ..State::default()
    };
    for sensor in sensors.list {
        column(&mut state, &sensor.name)?;
    }
    Ok(state)
}

/// The sensor of this name, which gets a column if it has none.
fn column(state: &mut State, name: &str) -> Result<Sensor, Text> {
    let sensor = Sensor::ALL.into_iter().find(|sensor| sensor.name() == name);
    let sensor = sensor.ok_or_else(|| {
        Text::unknown(
            Phrase("the sensor", "der Sensor"),
            name,
            Sensor::ALL.map(Sensor::name),
        )
    })?;
    if !state.sensors.contains(&sensor) {
        state.sensors.push(sensor);
    }
    Ok(sensor)
}

fn state_named(automaton: &Automaton, name: &str) -> Result<usize, Text> {
    let known = automaton.states.iter().map(|state| state.name.as_str());
    automaton
        .find(name)
        .ok_or_else(|| Text::unknown(Phrase("the state", "der Zustand"), name, known))
}

fn command_named(Named { name }: &Named) -> Result<KaraAction, Text> {
    let action = KaraAction::ALL
        .into_iter()
        .find(|action| action.name() == name);
    action.ok_or_else(|| {
        Text::unknown(
            Phrase("the command", "der Befehl"),
            name,
            KaraAction::ALL.map(KaraAction::name),
        )
    })
}

fn add_row(automaton: &mut Automaton, transition: &XmlTransition) -> Result<(), Text> {
    let from = state_named(automaton, &transition.from)?;
    let next = state_named(automaton, &transition.to)?;
    let state = &mut automaton.states[from];
    let commands = &transition.commands.list;
    check_count(
        state.rows.len() + 1,
        MAX_ROWS,
        Phrase("rows in a state", "Zeilen in einem Zustand"),
    )?;
    check_count(
        commands.len(),
        MAX_COMMANDS,
        Phrase("commands in a row", "Befehle in einer Zeile"),
    )?;

    let mut case = Case::default();
    for XmlSensorValue { name, value } in &transition.values.list {
        let answer = ANSWERS.get(*value).ok_or_else(|| {
            text!(
                "the value of `{name}` has to be 0, 1 or 2, not {value}",
                "der Wert von `{name}` muss 0, 1 oder 2 sein, nicht {value}"
            )
        })?;
        case = case.with(column(state, name)?, *answer);
    }
    let commands = commands
        .iter()
        .map(command_named)
        .collect::<Result<_, _>>()?;
    state.rows.push(Row {
        case,
        commands,
        next,
    });
    Ok(())
}

/// With every list and all five sensors, or the original refuses it.
pub(crate) fn write(automaton: &Automaton) -> String {
    let states = &automaton.states;
    let rows = states
        .iter()
        .flat_map(|state| state.rows.iter().map(move |row| (state, row)));
    let machine = XmlStateMachine {
        start: automaton.start.map(|start| states[start].name.clone()),
        actor: "Kara".into(),
        states: states.iter().map(write_state).collect(),
        transitions: rows
            .map(|(state, row)| write_row(state, row, &states[row.next]))
            .collect(),
    };
    let definition = |sensor: Sensor| XmlSensorDefinition {
        identifier: sensor.name(),
        name: sensor.name(),
        description: sensor.label().1.into(),
    };
    let file = XmlStateMachines {
        version: VERSION.into(),
        machines: vec![machine],
        sensors: Sensor::ALL.map(definition).into(),
    };

    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    let mut writer = quick_xml::se::Serializer::new(&mut xml);
    writer.indent(' ', 2);
    file.serialize(writer)
        .expect("these types have a form in XML");
    xml + "\n"
}

fn write_state(state: &State) -> XmlState {
    let sensors = state.sensors.iter().map(|sensor| Named {
        name: sensor.name().into(),
    });
    XmlState {
        name: state.name.clone(),
        is_final: state.is_final,
        x: Some(state.place.x),
        y: Some(state.place.y),
        description: state.description.clone(),
        sensors: XmlSensors {
            list: sensors.collect(),
        },
    }
}

fn write_row(state: &State, row: &Row, next: &State) -> XmlTransition {
    let values = state.sensors.iter().map(|sensor| XmlSensorValue {
        name: sensor.name().into(),
        value: ANSWERS
            .iter()
            .position(|answer| *answer == row.case.answer(*sensor))
            .unwrap_or_default(),
    });
    let commands = row.commands.iter().map(|action| Named {
        name: action.name().into(),
    });
    XmlTransition {
        from: state.name.clone(),
        to: next.name.clone(),
        values: XmlSensorValues {
            list: values.collect(),
        },
        commands: XmlCommands {
            list: commands.collect(),
        },
    }
}
