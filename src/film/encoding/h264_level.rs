//! The lowest H.264 level that holds a video. The encoder's own choice counts neither the bits nor
//! more than 60 frames a second.

use crate::film::format::Format;

/// Table A-1 of H.264: ten times the level, macroblocks a second and a frame, kilobits a second,
/// and the least compression.
const LEVELS: [(u8, u64, u64, u64, u64); 19] = [
    (10, 1_485, 99, 64, 2),
    (11, 3_000, 396, 192, 2),
    (12, 6_000, 396, 384, 2),
    (13, 11_880, 396, 768, 2),
    (20, 11_880, 396, 2_000, 2),
    (21, 19_800, 792, 4_000, 2),
    (22, 20_250, 1_620, 4_000, 2),
    (30, 40_500, 1_620, 10_000, 2),
    (31, 108_000, 3_600, 14_000, 4),
    (32, 216_000, 5_120, 20_000, 4),
    (40, 245_760, 8_192, 20_000, 4),
    (41, 245_760, 8_192, 50_000, 2),
    (42, 522_240, 8_704, 50_000, 2),
    (50, 589_824, 22_080, 135_000, 2),
    (51, 983_040, 36_864, 240_000, 2),
    (52, 2_073_600, 36_864, 240_000, 2),
    (60, 4_177_920, 139_264, 240_000, 2),
    (61, 8_355_840, 139_264, 480_000, 2),
    (62, 16_711_680, 139_264, 800_000, 2),
];

/// The bits in a kilobit of that table, in the High profile.
const HIGH_PROFILE_FACTOR: u64 = 1_250;
const MACROBLOCK_BYTES: u64 = 384;

/// `sizes` are the bytes of the frames.
fn level(format: Format, sizes: &[u32]) -> u8 {
    let fps = u64::from(format.fps);
    let sides = [format.size.width, format.size.height].map(|side| u64::from(side.div_ceil(16)));
    let blocks = sides[0] * sides[1];
    let seconds = sizes.windows((fps as usize).min(sizes.len()).max(1));
    let busiest_second = seconds
        .map(|second| second.iter().copied().map(u64::from).sum())
        .fold(0, u64::max);
    let first_frame = sizes.first().copied().map_or(0, u64::from);
    let largest_frame = sizes.iter().copied().map(u64::from).fold(0, u64::max);
    let fitting = LEVELS
        .iter()
        .find(|&&(_, rate, frame, kilobits, compression)| {
            blocks * fps <= rate
                && blocks <= frame
                && sides.iter().all(|side| side * side <= 8 * frame)
                && 8 * busiest_second <= HIGH_PROFILE_FACTOR * kilobits
                && first_frame * compression <= MACROBLOCK_BYTES * blocks.max(rate / 172)
                && largest_frame * compression <= MACROBLOCK_BYTES * rate / fps
        });
    fitting.unwrap_or(&LEVELS[LEVELS.len() - 1]).0
}

/// The sequence parameter set with its level raised as far as the frames need it.
pub(super) fn with_level(sps: &[u8], format: Format, sizes: &[u32]) -> Vec<u8> {
    let mut sps = sps.to_vec();
    if let Some(stated) = sps.get_mut(3) {
        *stated = level(format, sizes).max(*stated);
    }
    sps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::offscreen::picture::PictureSize;

    #[test]
    fn the_level_follows_size_rate_and_bits() {
        for (width, height, fps, megabits, wanted) in [
            (1280, 720, 30, 5, 31),
            (1280, 720, 30, 20, 32),
            (1280, 720, 120, 5, 42),
            (1920, 1080, 30, 20, 40),
            (1920, 1080, 60, 60, 42),
            (1920, 1080, 60, 70, 50),
            (1920, 1080, 120, 20, 51),
            (3840, 2160, 120, 100, 60),
        ] {
            let format = Format {
                size: PictureSize::new(width, height),
                fps,
                ..Format::default()
            };
            let sizes = vec![megabits * 125_000 / fps; 200];
            assert_eq!(
                level(format, &sizes),
                wanted,
                "{height}p{fps} at {megabits} Mbit/s"
            );
        }
    }
}
