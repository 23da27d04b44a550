//! Java's types.

use crate::code::java::bytecode::{ClassId, OBJECT, STRING, wrapper};
use crate::code::java::value::{Primitive, Value};
use std::sync::Arc;

/// An index into the compiler's type variables.
pub type VariableId = usize;

/// What some type variables stand for.
pub type Bindings = Vec<(VariableId, Type)>;

/// Substitution can double a type again and again, so a larger one counts as unknown.
const MAX_PARTS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Null,
    /// A type argument that could not be inferred. It fits any class.
    Unknown,
    Primitive(Primitive),
    Array(Arc<Type>),
    /// With its type arguments, of which a raw type has none.
    Class(ClassId, Vec<Type>),
    Variable(VariableId),
    /// Only as a type argument. For the members of the class it counts as its bound.
    Wildcard(Variance, Arc<Type>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variance {
    Extends,
    Super,
}

pub const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
pub const INT: Type = Type::Primitive(Primitive::Int);
pub const ANY_OBJECT: Type = Type::raw(OBJECT);
pub const TEXT: Type = Type::raw(STRING);

impl Type {
    pub const fn raw(class: ClassId) -> Self {
        Self::Class(class, Vec::new())
    }

    pub fn array(self) -> Self {
        Self::Array(Arc::new(self))
    }

    pub fn primitive(&self) -> Option<Primitive> {
        match self {
            Self::Primitive(of) => Some(*of),
            _ => None,
        }
    }

    pub fn class(&self) -> Option<ClassId> {
        match self {
            Self::Class(class, _) => Some(*class),
            _ => None,
        }
    }

    pub fn without_wildcard(&self) -> &Self {
        match self {
            Self::Wildcard(_, bound) => bound,
            _ => self,
        }
    }

    pub fn is_reference(&self) -> bool {
        !matches!(self, Self::Void | Self::Primitive(_))
    }

    pub fn boxed(&self) -> Self {
        self.primitive()
            .map_or_else(|| self.clone(), |of| Self::raw(wrapper(of)))
    }

    pub fn zero(&self) -> Value {
        self.primitive().map_or(Value::Null, Primitive::zero)
    }

    pub fn substituted(&self, bindings: &Bindings) -> Self {
        let result = match self {
            Self::Variable(variable) => {
                return bindings
                    .iter()
                    .find(|(known, _)| known == variable)
                    .map_or(self, |(_, of)| of)
                    .clone();
            }
            Self::Array(element) => element.substituted(bindings).array(),
            Self::Wildcard(variance, bound) => {
                Self::Wildcard(*variance, Arc::new(bound.substituted(bindings)))
            }
            Self::Class(class, arguments) => Self::Class(
                *class,
                arguments
                    .iter()
                    .map(|of| of.substituted(bindings))
                    .collect(),
            ),
            _ => return self.clone(),
        };
        result.within_limit()
    }

    pub fn within_limit(self) -> Self {
        match self {
            Self::Class(class, ref arguments) if self.parts() > MAX_PARTS => {
                Self::Class(class, vec![Self::Unknown; arguments.len()])
            }
            _ if self.parts() > 2 * MAX_PARTS => Self::Unknown,
            _ => self,
        }
    }

    fn parts(&self) -> usize {
        1 + match self {
            Self::Array(inner) | Self::Wildcard(_, inner) => inner.parts(),
            Self::Class(_, arguments) => arguments.iter().map(Self::parts).sum(),
            _ => 0,
        }
    }
}

impl Primitive {
    pub fn is_number(self) -> bool {
        self != Self::Boolean
    }

    pub fn is_whole(self) -> bool {
        self.is_number() && self <= Self::Long
    }

    pub fn widens_to(self, wanted: Self) -> bool {
        self == wanted || (self.is_number() && self < wanted && wanted != Self::Char)
    }

    /// The type in which two numbers are computed with.
    pub fn promoted(self, other: Self) -> Self {
        self.max(other).max(Self::Int)
    }
}

/// What compiling an expression has left on the stack.
#[derive(Clone)]
pub struct Typed {
    pub of: Type,
    /// Known if it is a constant expression.
    pub constant: Option<Value>,
}

impl From<Type> for Typed {
    fn from(of: Type) -> Self {
        Self { of, constant: None }
    }
}

impl Typed {
    /// Its constant as a value of another type.
    pub fn constant_as(&self, to: &Type) -> Option<Value> {
        match (self.constant.as_ref()?, to) {
            (value, Type::Primitive(to)) => Some(value.converted(*to)),
            (value, _) => (*to == TEXT).then(|| value.clone()),
        }
    }
}
