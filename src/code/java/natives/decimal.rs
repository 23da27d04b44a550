//! Java rounds the shortest digits that name a number, half up, and not its exact value.

pub(super) struct Decimal {
    pub digits: Vec<u8>,
    /// How many of the digits stand before the decimal point.
    pub point: i32,
}

impl Decimal {
    pub fn of(number: f64) -> Self {
        let scientific = format!("{number:e}");
        let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
        Self {
            digits: digits.bytes().filter(u8::is_ascii_digit).collect(),
            point: exponent.parse::<i32>().unwrap_or(0) + 1,
        }
    }

    pub fn rounded(&self, count: i32) -> Self {
        let mut digits: Vec<u8> = self
            .digits
            .iter()
            .copied()
            .take(count.max(0) as usize)
            .collect();
        let mut point = self.point;
        if self
            .digits
            .get(count as usize)
            .is_some_and(|next| *next >= b'5')
        {
            while digits.pop_if(|last| *last == b'9').is_some() {}
            match digits.last_mut() {
                Some(last) => *last += 1,
                None => {
                    digits.push(b'1');
                    point += 1;
                }
            }
        }
        Self { digits, point }
    }

    /// What stands before the point and after it.
    pub fn plain(&self, decimals: usize) -> (String, String) {
        let Self { digits, point } = self.rounded(self.point + decimals as i32);
        let digit = |at: i32| char::from(digits.get(at as usize).copied().unwrap_or(b'0'));
        (
            ((point - 1).min(0)..point).map(digit).collect(),
            (point..point + decimals as i32).map(digit).collect(),
        )
    }
}
