//! JavaKara's `.world` files.

use crate::sim::{Cell, Kind, Layout, Piece, Size};
use crate::text::{Text, text};
use crate::worlds::kara::rules::pieces::{DIRECTIONS, KARA, LEAF, LONGEST_SIDE, MUSHROOM, TREE};
use quick_xml::events::{BytesStart, Event};
use std::collections::BTreeSet;

/// What a file holds beyond the map, kept so that it can be written again.
pub(crate) type Extras = std::collections::BTreeMap<String, String>;

pub(super) const JAVA_VERSION: &str = "KaraX 1.0 javakara";

const LISTS: [(&str, &Kind); 3] = [
    ("XmlWallPoints", &TREE),
    ("XmlObstaclePoints", &MUSHROOM),
    ("XmlPaintedfieldPoints", &LEAF),
];

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(
        element
            .try_get_attribute(name)
            .ok()??
            .normalized_value(quick_xml::XmlVersion::Implicit1_0)
            .ok()?
            .into(),
    )
}

fn number(element: &BytesStart, name: &str) -> Result<i64, Text> {
    let value = attribute(element, name).ok_or_else(|| {
        text!(
            "the attribute `{name}` is missing",
            "das Attribut `{name}` fehlt"
        )
    })?;
    value.trim().parse().map_err(|_| {
        text!(
            "`{name}` has to be a whole number, not `{value}`",
            "`{name}` muss eine ganze Zahl sein, nicht `{value}`"
        )
    })
}

#[derive(Default)]
struct Reader {
    layout: Option<Layout>,
    /// What the points of the open list are.
    listed: Option<&'static Kind>,
    seen: BTreeSet<(&'static str, Cell)>,
    extras: Extras,
}

impl Reader {
    fn open(&mut self, element: &BytesStart) -> Result<(), Text> {
        let name = element.name();
        let (kind, layout) = match (name.as_ref(), &mut self.layout) {
            ("XmlWorld", layout @ None) => {
                let size = Size::checked(
                    number(element, "sizex")?,
                    number(element, "sizey")?,
                    LONGEST_SIDE,
                )?;
                self.extras.extend(
                    attribute(element, "version").map(|version| ("version".into(), version)),
                );
                *layout = Some(Layout::new(size, Vec::new()));
                return Ok(());
            }
            (_, None) => return Err(not_a_world()),
            ("XmlPoint", Some(layout)) => (self.listed, layout),
            ("XmlKara", Some(layout)) => (Some(&KARA), layout),
            (list, Some(_)) => {
                self.listed = LISTS
                    .into_iter()
                    .find(|(name, _)| *name == list)
                    .map(|(_, kind)| kind);
                return Ok(());
            }
        };
        let Some(kind) = kind else { return Ok(()) };
        let x = number(element, "x")?;
        let y = number(element, "y")?;
        let Size { width, height } = layout.size;
        if !(0..width.into()).contains(&x) || !(0..height.into()).contains(&y) {
            return Err(text!(
                "({x}, {y}) is outside the world of {width} × {height}",
                "({x}, {y}) liegt außerhalb der Welt von {width} × {height}"
            ));
        }
        let mut piece = Piece::new(kind, Cell::new(x as i32, y as i32));
        if *kind == LEAF {
            piece.tag = number(element, "type")
                .ok()
                .and_then(|sort| u8::try_from(sort).ok())
                .map_or(0, u32::from);
        } else if *kind == KARA {
            self.extras
                .extend(attribute(element, "name").map(|name| ("name".into(), name)));
            let direction = usize::try_from(number(element, "direction")?)
                .ok()
                .and_then(|number| DIRECTIONS.get(number));
            piece.facing = *direction.ok_or_else(|| {
                text!(
                    "`direction` has to be 0, 1, 2 or 3",
                    "`direction` muss 0, 1, 2 oder 3 sein"
                )
            })?;
        }
        if self.seen.insert((kind.name, piece.cell)) {
            layout.pieces.push(piece);
        }
        Ok(())
    }
}

fn not_a_world() -> Text {
    text!(
        "this is not a Kara world: it has to begin with <XmlWorld>",
        "das ist keine Kara-Welt: sie muss mit <XmlWorld> beginnen"
    )
}

pub(crate) fn write(layout: &Layout, extras: &Extras) -> String {
    let extra = |key: &str, usual: &str| {
        quick_xml::escape::escape(extras.get(key).map_or(usual, String::as_str)).into_owned()
    };
    let Size { width, height } = layout.size;
    let version = extra("version", JAVA_VERSION);
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<XmlWorld sizex=\"{width}\" sizey=\"{height}\" version=\"{version}\">\n"
    );
    for (list, kind) in LISTS.into_iter().chain([("XmlKaraList", &KARA)]) {
        xml += &format!("  <{list}>\n");
        for Piece {
            cell: Cell { x, y },
            tag,
            facing,
            ..
        } in layout.all(kind)
        {
            let direction = DIRECTIONS
                .iter()
                .position(|direction| direction == facing)
                .unwrap_or(0);
            xml += &match kind.name {
                "kara" => format!(
                    "    <XmlKara x=\"{x}\" y=\"{y}\" direction=\"{direction}\" name=\"{}\"/>\n",
                    extra("name", "Kara")
                ),
                "leaf" => format!("    <XmlPoint x=\"{x}\" y=\"{y}\" type=\"{tag}\"/>\n"),
                _ => format!("    <XmlPoint x=\"{x}\" y=\"{y}\"/>\n"),
            };
        }
        xml += &format!("  </{list}>\n");
    }
    xml + &format!(
        "  <XmlStreetList>{}</XmlStreetList>\n</XmlWorld>\n",
        extras.get("streets").map_or("", String::as_str)
    )
}

pub(crate) fn read(xml: &str) -> Result<(Layout, Extras), Text> {
    let mut events = quick_xml::Reader::from_str(xml);
    let mut reader = Reader::default();
    let mut depth = 0;
    loop {
        let event = events.read_event();
        let line = || {
            xml.bytes()
                .take(events.buffer_position() as usize)
                .filter(|byte| *byte == b'\n')
                .count()
                + 1
        };
        let result = match event {
            Ok(Event::Start(element)) => {
                depth += 1;
                reader.open(&element)
            }
            Ok(Event::Empty(element)) => reader.open(&element),
            Ok(Event::End(_)) => {
                depth -= 1;
                Ok(())
            }
            Ok(Event::Eof) if depth == 0 => {
                let streets = xml
                    .split_once("<XmlStreetList>")
                    .and_then(|(_, rest)| rest.split_once("</XmlStreetList>"));
                reader.extras.extend(
                    streets
                        .filter(|(streets, _)| !streets.trim().is_empty())
                        .map(|(streets, _)| ("streets".into(), streets.into())),
                );
                return Ok((reader.layout.ok_or_else(not_a_world)?, reader.extras));
            }
            Ok(Event::Eof) => Err(text!(
                "the file is cut off before </XmlWorld>",
                "die Datei bricht vor </XmlWorld> ab"
            )),
            Ok(_) => Ok(()),
            Err(error) => Err(text!(
                "the XML is broken: {error}",
                "das XML ist fehlerhaft"
            )),
        };
        result.map_err(|problem| problem.on_line(line()))?;
    }
}
