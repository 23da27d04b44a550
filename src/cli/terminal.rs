//! `--ascii`: the world as characters.

use crate::document::viewing::Speed;
use crate::files::Failure;
use crate::sim::{Cell, Occupancy, Piece, clock, world_type};
use crate::subcommand::output::try_print;
use bevy::prelude::*;
use std::io::IsTerminal;
use std::time::Duration;

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

pub(super) struct Terminal {
    /// How long a picture stays. A pipe gets them without delay.
    pause: Option<Duration>,
    has_drawn: bool,
}

impl Terminal {
    pub fn new(speed: Speed) -> Self {
        Self {
            pause: std::io::stdout()
                .is_terminal()
                .then(|| Duration::from_secs_f64(1.0 / speed.get())),
            has_drawn: false,
        }
    }

    /// False once nobody reads any more.
    pub fn draw(&mut self, world: &World) -> Result<bool, Failure> {
        if let Some(pause) = self.pause.filter(|_| self.has_drawn) {
            std::thread::sleep(pause);
        }
        self.has_drawn = true;
        let clear = if self.pause.is_some() {
            CLEAR_SCREEN
        } else {
            ""
        };
        try_print(format_args!(
            "{clear}{}step {}\n",
            picture(world),
            clock(world).tick
        ))
    }
}

fn picture(world: &World) -> String {
    let occupancy = world.resource::<Occupancy>();
    let glyph = |cell| {
        let top = occupancy
            .top_down(cell)
            .next()
            .and_then(|occupant| Piece::of(world, occupant.entity));
        top.and_then(|piece| world_type(world).notation.terminal_glyph(&piece))
            .unwrap_or(' ')
    };
    let size = occupancy.size();
    (0..size.height)
        .flat_map(|y| {
            (0..size.width)
                .map(move |x| glyph(Cell::new(x, y)))
                .chain(['\n'])
        })
        .collect()
}
