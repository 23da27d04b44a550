//! JavaKara's `.world` files.

use super::*;
use quick_xml::events::{BytesStart, Event};
use std::collections::BTreeSet;

/// JavaKara numbers its directions counterclockwise.
const DIRECTIONS: [Direction; 4] = [Direction::North, Direction::West, Direction::South, Direction::East];

fn number(element: &BytesStart, name: &str) -> Result<i64, Text> {
    let attribute = element.try_get_attribute(name).map_err(Text::same)?;
    let attribute =
        attribute.ok_or_else(|| text!("the attribute `{name}` is missing", "das Attribut `{name}` fehlt"))?;
    let value = attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0).map_err(Text::same)?;
    value.trim().parse().map_err(|_| {
        text!("`{name}` has to be a whole number, not `{value}`", "`{name}` muss eine ganze Zahl sein, nicht `{value}`")
    })
}

#[derive(Default)]
struct Reader {
    layout: Option<Layout>,
    /// What the points of the open list are.
    listed: Option<&'static Kind>,
    seen: BTreeSet<(&'static str, Cell)>,
}

impl Reader {
    fn open(&mut self, element: &BytesStart) -> Result<(), Text> {
        let name = element.name();
        let (kind, layout) = match (name.as_ref(), &mut self.layout) {
            ("XmlWorld", layout @ None) => {
                let size = Size::checked(number(element, "sizex")?, number(element, "sizey")?, LONGEST_SIDE)?;
                *layout = Some(Layout::new(size, Vec::new()));
                return Ok(());
            }
            (_, None) => return Err(not_a_world()),
            ("XmlPoint", Some(layout)) => (self.listed, layout),
            ("XmlKara", Some(layout)) => (Some(&KARA), layout),
            (list, Some(_)) => {
                let lists =
                    [("XmlWallPoints", &TREE), ("XmlObstaclePoints", &MUSHROOM), ("XmlPaintedfieldPoints", &LEAF)];
                self.listed = lists.into_iter().find(|(name, _)| *name == list).map(|(_, kind)| kind);
                return Ok(());
            }
        };
        let Some(kind) = kind else { return Ok(()) };
        let (x, y, Size { width, height }) = (number(element, "x")?, number(element, "y")?, layout.size);
        if !(0..width.into()).contains(&x) || !(0..height.into()).contains(&y) {
            return Err(text!(
                "({x}, {y}) is outside the world of {width} × {height}",
                "({x}, {y}) liegt außerhalb der Welt von {width} × {height}"
            ));
        }
        let mut piece = Piece::new(kind, Cell::new(x as i32, y as i32));
        if *kind == KARA {
            let direction =
                usize::try_from(number(element, "direction")?).ok().and_then(|number| DIRECTIONS.get(number));
            piece.facing = *direction
                .ok_or_else(|| text!("`direction` has to be 0, 1, 2 or 3", "`direction` muss 0, 1, 2 oder 3 sein"))?;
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

pub(crate) fn read(xml: &str) -> Result<Layout, Text> {
    let mut events = quick_xml::Reader::from_str(xml);
    let (mut reader, mut depth) = (Reader::default(), 0);
    loop {
        let event = events.read_event();
        let line = || xml.bytes().take(events.buffer_position() as usize).filter(|byte| *byte == b'\n').count() + 1;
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
            Ok(Event::Eof) if depth == 0 => return reader.layout.ok_or_else(not_a_world),
            Ok(Event::Eof) => {
                Err(text!("the file is cut off before </XmlWorld>", "die Datei bricht vor </XmlWorld> ab"))
            }
            Ok(_) => Ok(()),
            Err(error) => Err(text!("the XML is broken: {error}", "das XML ist fehlerhaft: {error}")),
        };
        result.map_err(|problem| problem.on_line(line()))?;
    }
}
