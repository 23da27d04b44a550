//! The Mersenne Twister (Matsumoto and Nishimura, 1998), seeded as CPython seeds it.

const WORDS: usize = 624;
const SHIFT: usize = 397;

#[derive(Clone, Hash)]
pub(super) struct Twister {
    state: [u32; WORDS],
    next: usize,
}

impl Twister {
    /// `key` is not empty.
    pub fn new(key: &[u32]) -> Self {
        let mut state = [19_650_218_u32; WORDS];
        let scrambled = |word: u32, factor: u32| (word ^ (word >> 30)).wrapping_mul(factor);
        for at in 1..WORDS {
            state[at] = scrambled(state[at - 1], 1_812_433_253).wrapping_add(at as u32);
        }
        let mut at = 1;
        let mut stir = |factor: u32, addend: &dyn Fn(usize) -> u32| {
            state[at] = (state[at] ^ scrambled(state[at - 1], factor)).wrapping_add(addend(at));
            at += 1;
            if at == WORDS {
                (state[0], at) = (state[WORDS - 1], 1);
            }
        };
        for (number, word) in key.iter().enumerate().cycle().take(WORDS.max(key.len())) {
            stir(1_664_525, &|_| word.wrapping_add(number as u32));
        }
        for _ in 1..WORDS {
            stir(1_566_083_941, &|at| (at as u32).wrapping_neg());
        }
        state[0] = 1 << 31;
        Self { state, next: WORDS }
    }

    fn twist(&mut self) {
        for at in 0..WORDS {
            let joined =
                (self.state[at] & 1 << 31) | (self.state[(at + 1) % WORDS] & u32::MAX >> 1);
            self.state[at] =
                self.state[(at + SHIFT) % WORDS] ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
        }
        self.next = 0;
    }

    pub fn word(&mut self) -> u32 {
        if self.next == WORDS {
            self.twist();
        }
        let mut word = self.state[self.next];
        self.next += 1;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        word ^ (word >> 18)
    }

    /// From 0 to below 1, with 53 bits.
    pub fn fraction(&mut self) -> f64 {
        let bits = u64::from(self.word() >> 5) << 26 | u64::from(self.word() >> 6);
        bits as f64 / (1_u64 << 53) as f64
    }
}
