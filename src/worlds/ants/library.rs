//! The public face of the ant map.

use super::rules::colonies::Colonies;
use super::rules::map::Sight;
use super::rules::params::tag_of;
use super::rules::params::{COLONIES, COLORS};
use super::rules::pieces::ANT;
use super::rules::{ANT_WORLD, map};
use crate::sim::{BuiltWorld, Cell, MAX_SIDE, Occupancy, Seed, Value, WorldSpec, load};
use crate::text::{Phrase, Text};
use bevy::prelude::*;
use serde::Serialize;
use std::sync::Arc;

/// Where a hill stands. It serialises as `{"xcoord": …, "ycoord": …}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Hill {
    /// The column, from the left.
    pub xcoord: i32,
    /// The row, from the top.
    pub ycoord: i32,
}

fn hills(world: &World) -> Vec<Hill> {
    world
        .resource::<Colonies>()
        .all
        .iter()
        .map(|colony| Hill {
            xcoord: colony.hill.x,
            ycoord: colony.hill.y,
        })
        .collect()
}

/// Why an operation was refused. The map is then unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MapError(String);

fn refused(reason: Text) -> MapError {
    MapError(reason.en)
}

/// The map of the ant game, with the seven operations of the exercise.
///
/// The origin is top left. Colonies go by colour: `red`, `blue`, `green`, `black`, `grey`, `cyan`,
/// `purple`, `gold`, `orange`, `pink`, `brown`, `lime`, `navy`, `teal`, `maroon`, `white`.
///
/// ```
/// use gridarium::ants::{Map, Sight};
///
/// let mut map = Map::new(7);
/// let hill = map.create_world(4)?[0];
/// let (x, y) = (hill.xcoord, hill.ycoord);
/// map.add_ant(x, y, "red")?;
/// map.change_food(x + 1, y, 5)?;
/// assert_eq!(map.move_ant((x, y), (x + 1, y))?, Sight::Food);
/// assert_eq!(map.show_map()[y as usize][x as usize + 1], "ant red");
/// # Ok::<(), gridarium::ants::MapError>(())
/// ```
pub struct Map {
    spec: WorldSpec,
    world: World,
}

impl Map {
    /// A map of no size, until [`Map::create_world`] builds one from `seed`.
    pub fn new(seed: u64) -> Self {
        let spec = WorldSpec {
            seed: Seed(seed),
            ..WorldSpec::new(&ANT_WORLD)
        };
        let world = BuiltWorld {
            spec: spec.clone(),
            layout: Arc::default(),
        }
        .spawn();
        Self { spec, world }
    }

    /// Sets a parameter for the next [`Map::create_world`], as `--set` does: `layout`,
    /// `size_factor`, `water` and so on.
    ///
    /// ```
    /// let mut map = gridarium::ants::Map::new(0);
    /// map.set("size_factor", 10)?;
    /// map.create_world(2)?;
    /// assert_eq!((map.width(), map.height()), (22, 22));
    /// assert!(map.set("water", 31).is_err());
    /// # Ok::<(), gridarium::ants::MapError>(())
    /// ```
    pub fn set(&mut self, key: &str, value: impl ToString) -> Result<(), MapError> {
        self.spec
            .set(key, &Value::Name(value.to_string()))
            .map_err(refused)
    }

    /// The number of columns, with the border of water.
    pub fn width(&self) -> usize {
        self.world.resource::<Occupancy>().size().width as usize
    }

    /// The number of rows, with the border of water.
    pub fn height(&self) -> usize {
        self.world.resource::<Occupancy>().size().height as usize
    }

    /// Builds a fair map for 1 to 16 colonies, with hills and food and no ants yet. Returns the
    /// hills in colour order.
    ///
    /// ```
    /// let mut map = gridarium::ants::Map::new(0);
    /// assert_eq!(map.create_world(3)?.len(), 3);
    /// assert_eq!(map.width(), 3 * 8 + 2);
    /// assert!(map.create_world(17).is_err());
    /// # Ok::<(), gridarium::ants::MapError>(())
    /// ```
    pub fn create_world(&mut self, hive_count: usize) -> Result<Vec<Hill>, MapError> {
        self.set(COLONIES.key, hive_count)?;
        let built = self.spec.clone().build().map_err(refused)?;
        load(
            &mut self.world,
            &BuiltWorld {
                layout: built.layout.without(|piece| *piece.kind == ANT).into(),
                ..built
            },
        );
        Ok(hills(&self.world))
    }

    /// The (2 × `range` + 1)² cells around a cell as the colony `color` sees them, row by row from
    /// the top left.
    ///
    /// ```
    /// use gridarium::ants::{Map, Sight};
    ///
    /// let mut map = Map::new(0);
    /// let hill = map.create_world(2)?[0];
    /// assert_eq!(map.show_area(hill.xcoord, hill.ycoord, "red", 2)?[12], Sight::Home);
    /// assert_eq!(map.show_area(hill.xcoord, hill.ycoord, "blue", 2)?[12], Sight::Hill);
    /// assert_eq!(map.show_area(0, 0, "red", 1)?[0], Sight::Water);
    /// # Ok::<(), gridarium::ants::MapError>(())
    /// ```
    pub fn show_area(
        &self,
        x: i32,
        y: i32,
        color: &str,
        range: u8,
    ) -> Result<Vec<Sight>, MapError> {
        // Everything that far out is water, wherever exactly it is.
        let [x, y] = [x, y].map(|coordinate| coordinate.clamp(-2 * MAX_SIDE, 2 * MAX_SIDE));
        Ok(map::show_area(
            &self.world,
            Cell::new(x, y),
            self.colony(color)?,
            range.into(),
        ))
    }

    /// All rows from the top. A cell is the first that applies of `water`, `hill COLOR`, `ant
    /// COLOR`, `food`, `empty`.
    ///
    /// ```
    /// let mut map = gridarium::ants::Map::new(0);
    /// let hill = map.create_world(2)?[1];
    /// let rows = map.show_map();
    /// assert_eq!(rows[0][0], "water");
    /// assert_eq!(rows[hill.ycoord as usize][hill.xcoord as usize], "hill blue");
    /// # Ok::<(), gridarium::ants::MapError>(())
    /// ```
    pub fn show_map(&self) -> Vec<Vec<String>> {
        map::show_map(&self.world)
            .into_iter()
            .map(|row| row.into_iter().map(String::from).collect())
            .collect()
    }

    /// Puts a new ant on a cell that is not water. Ants stack, also those of different colonies.
    ///
    /// ```
    /// let mut map = gridarium::ants::Map::new(0);
    /// let hill = map.create_world(2)?[0];
    /// map.add_ant(hill.xcoord, hill.ycoord, "red")?;
    /// map.add_ant(hill.xcoord, hill.ycoord, "blue")?;
    /// assert!(map.add_ant(0, 0, "red").is_err());
    /// # Ok::<(), gridarium::ants::MapError>(())
    /// ```
    pub fn add_ant(&mut self, x: i32, y: i32, color: &str) -> Result<(), MapError> {
        let colony = self.colony(color)?;
        map::add_ant(&mut self.world, Cell::new(x, y), colony).map_err(refused)
    }

    /// Removes one ant of a colony from a cell. It is an error if there is none.
    ///
    /// ```
    /// let mut map = gridarium::ants::Map::new(0);
    /// let hill = map.create_world(2)?[0];
    /// map.add_ant(hill.xcoord, hill.ycoord, "red")?;
    /// map.remove_ant(hill.xcoord, hill.ycoord, "red")?;
    /// assert!(map.remove_ant(hill.xcoord, hill.ycoord, "red").is_err());
    /// # Ok::<(), gridarium::ants::MapError>(())
    /// ```
    pub fn remove_ant(&mut self, x: i32, y: i32, color: &str) -> Result<(), MapError> {
        let colony = self.colony(color)?;
        map::remove_ant(&mut self.world, Cell::new(x, y), colony).map_err(refused)
    }

    /// Moves the oldest ant on `from`, and returns what lies on `to`: food, water, home, hill or
    /// empty. Before water the ant stays where it was.
    ///
    /// ```
    /// use gridarium::ants::{Map, Sight};
    ///
    /// let mut map = Map::new(0);
    /// let hill = map.create_world(2)?[0];
    /// let beside = (hill.xcoord + 1, hill.ycoord);
    /// map.add_ant(beside.0, beside.1, "red")?;
    /// assert_eq!(map.move_ant(beside, (0, 0))?, Sight::Water);
    /// assert_eq!(map.move_ant(beside, (hill.xcoord, hill.ycoord))?, Sight::Home);
    /// # Ok::<(), gridarium::ants::MapError>(())
    /// ```
    pub fn move_ant(&mut self, from: (i32, i32), to: (i32, i32)) -> Result<Sight, MapError> {
        map::move_ant(
            &mut self.world,
            Cell::new(from.0, from.1),
            Cell::new(to.0, to.1),
        )
        .map_err(refused)
    }

    /// Adds or takes away food, within 0 to 99. An `amount` of 0 clears the cell. Water and hills
    /// hold no food.
    ///
    /// ```
    /// let mut map = gridarium::ants::Map::new(0);
    /// let hill = map.create_world(2)?[0];
    /// let (x, y) = (hill.xcoord + 1, hill.ycoord);
    /// map.change_food(x, y, 500)?;
    /// map.change_food(x, y, -98)?;
    /// assert_eq!(map.show_map()[y as usize][x as usize], "food");
    /// map.change_food(x, y, -1)?;
    /// assert_eq!(map.show_map()[y as usize][x as usize], "empty");
    /// # Ok::<(), gridarium::ants::MapError>(())
    /// ```
    pub fn change_food(&mut self, x: i32, y: i32, amount: i32) -> Result<(), MapError> {
        map::change_food(&mut self.world, Cell::new(x, y), amount).map_err(refused)
    }

    fn colony(&self, color: &str) -> Result<u32, MapError> {
        let playing = &COLORS[..self.world.resource::<Colonies>().all.len()];
        tag_of(color)
            .filter(|tag| (*tag as usize) < playing.len())
            .ok_or_else(|| {
                refused(Text::unknown(
                    Phrase("the colony", "das Volk"),
                    color,
                    playing.iter().map(|color| color.0),
                ))
            })
    }
}
