//! Tests of the built program. One binary, because each further one would link Bevy again.

mod arena;
mod clean_files;
mod command_line;
#[cfg(target_os = "linux")]
mod confinement;
mod diorama;
mod docs;
mod foreign_files;
mod house;
mod imports;
mod java;
mod jdk;
#[cfg(target_os = "linux")]
mod limits;
mod marking;
mod python;
mod recording;
mod robot_cases;
mod rules;
mod safe_files;
mod shared_data;
mod sharing;
mod sound;
mod study;
mod support;
mod tournament;
mod voice;
mod window;
