//! Formatting with `%`.

use super::Machine;
use crate::code::python::formatting::{Specification, take_count, take_one_of};
use crate::code::python::interruption::{Exception, Throws, error};
use crate::code::python::numbers::Number;
use crate::code::python::object::Object;
use crate::code::python::value::Value;

type Arguments = std::vec::IntoIter<Value>;

fn take(arguments: &mut Arguments) -> Throws {
    arguments
        .next()
        .ok_or_else(|| Exception::TypeError.with("not enough arguments for format string"))
}

impl Machine {
    pub(super) fn percent(&mut self, template: Value, given: Value) -> Throws {
        let template = self.text(template)?;
        let (mut arguments, is_mapping) = match self.object(self.plain(given)) {
            Some(Object::Tuple(items)) => (Vec::from(&items[..]).into_iter(), false),
            other => (
                vec![given].into_iter(),
                matches!(other, Some(Object::Dict(_) | Object::List(_))),
            ),
        };
        let (mut written, mut rest) = (String::new(), &*template);
        while let Some((plain, after)) = rest.split_once('%') {
            (written, rest) = (written + plain, after);
            if take_one_of(&mut rest, "%").is_some() {
                written.push('%');
                continue;
            }
            if let Some((key, after)) = rest
                .strip_prefix('(')
                .and_then(|inner| inner.split_once(')'))
            {
                if !is_mapping {
                    return error!(TypeError, "format requires a mapping");
                }
                let key = self.new_text(key)?;
                let outcome = self.get_item(given, key);
                (arguments, rest) = (vec![self.now(outcome)?].into_iter(), after);
            }
            let specification = self.percent_specification(&mut rest, &mut arguments)?;
            let position = || template[..template.len() - rest.len()].chars().count() - 1;
            written += &self.percent_field(specification, take(&mut arguments)?, position)?;
            self.check_length(written.len())?;
            self.spend(20)?;
        }
        if arguments.len() > 0 && !is_mapping {
            return error!(
                TypeError,
                "not all arguments converted during string formatting"
            );
        }
        self.new_text(&(written + rest))
    }

    fn percent_count(&mut self, rest: &mut &str, arguments: &mut Arguments) -> Throws<i64> {
        let count = match take_one_of(rest, "*") {
            Some(_) => self.index(take(arguments)?)?,
            None => take_count(rest)?.unwrap_or(0) as i64,
        };
        self.check_length(count.unsigned_abs() as usize)?;
        Ok(count)
    }

    fn percent_specification(
        &mut self,
        rest: &mut &str,
        arguments: &mut Arguments,
    ) -> Throws<Specification> {
        let flags: String = std::iter::from_fn(|| take_one_of(rest, "-+ #0")).collect();
        let width = self.percent_count(rest, arguments)?;
        let precision = take_one_of(rest, ".")
            .map(|_| self.percent_count(rest, arguments))
            .transpose()?;
        take_one_of(rest, "hlL");
        let Some(code) = take_one_of(rest, rest) else {
            return error!(ValueError, "incomplete format");
        };
        let is_left = flags.contains('-') || width < 0;
        Ok(Specification {
            align: is_left.then_some('<'),
            sign: ['+', ' '].into_iter().find(|sign| flags.contains(*sign)),
            is_alternate: flags.contains('#'),
            pads_with_zeros: flags.contains('0') && !is_left,
            width: width.unsigned_abs() as usize,
            precision: precision.map(|precision| precision.max(0) as usize),
            code: Some(code),
            ..Specification::default()
        })
    }

    fn percent_field(
        &mut self,
        specification: Specification,
        value: Value,
        position: impl Fn() -> usize,
    ) -> Throws<String> {
        let Specification {
            width,
            precision,
            align,
            ..
        } = specification;
        let as_text = Specification {
            width,
            precision,
            align: align.or(Some('>')),
            ..Specification::default()
        };
        match (specification.code.unwrap_or_default(), self.number(value)) {
            ('s', _) => as_text.text(&self.str(value)?),
            ('r', _) => as_text.text(&self.repr(value)?),
            ('a', _) => as_text.text(&self.ascii(value)?),
            ('c', _) if self.chars(value).is_some_and(|chars| chars.length == 1) => {
                as_text.text(&self.text(value)?)
            }
            ('e' | 'E' | 'f' | 'F' | 'g' | 'G', _) => specification.float(self.real(value)?),
            ('d' | 'i' | 'u', Some(Number::Float(real))) => {
                specification.whole(&Number::truncated(real)?.whole().unwrap_or_default())
            }
            ('d' | 'i' | 'u' | 'o' | 'x' | 'X' | 'c', Some(number))
                if let Some(whole) = number.whole() =>
            {
                specification.whole(&whole)
            }
            ('c', _) => error!(TypeError, "%c requires int or char"),
            (code @ ('d' | 'i' | 'u'), _) => error!(
                TypeError,
                "%{code} format: a real number is required, not {}",
                self.class_name(value)
            ),
            (code @ ('o' | 'x' | 'X'), _) => error!(
                TypeError,
                "%{code} format: an integer is required, not {}",
                self.class_name(value)
            ),
            (code, _) => error!(
                ValueError,
                "unsupported format character '{code}' ({:#x}) at index {}",
                u32::from(code),
                position()
            ),
        }
    }
}
