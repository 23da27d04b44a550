//! What is known of classes and their members.

use super::types::{Type, VariableId};
use crate::code::java::bytecode::{ClassId, Element, Variable};
use crate::code::java::syntax::Node;
use crate::code::java::value::Value;

/// An index into the compiler's methods.
pub type MethodId = usize;

/// The name under which constructors are filed.
pub const CONSTRUCTOR: &str = "new";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ClassKind {
    #[default]
    Class,
    Interface,
    Enum,
    Record,
    /// Also that of a lambda.
    Anonymous,
    Array(Element),
}

/// The names of types that a piece of code can see, beside those of classes round it.
#[derive(Clone, Default)]
pub struct TypeScope {
    pub variables: Vec<VariableId>,
    pub classes: Vec<ClassId>,
}

#[derive(Default)]
pub struct Class<'a> {
    pub name: &'a str,
    pub kind: ClassKind,
    pub node: Option<Node<'a>>,
    /// What is written in it.
    pub members: Vec<Node<'a>>,
    /// Present for a class of the library.
    pub package: Option<&'static str>,
    pub is_abstract: bool,
    /// The class in which it is written.
    pub outer: Option<ClassId>,
    /// Whether its objects belong to one of that class.
    pub is_inner: bool,
    pub outer_slot: Option<u32>,
    pub nested: Vec<ClassId>,
    pub variables: Vec<VariableId>,
    /// That of the method in which it is written.
    pub scope: TypeScope,
    /// The superclass first.
    pub supertypes: Vec<Type>,
    /// Itself, its superclasses, and then its interfaces, each before those that it extends.
    pub ancestors: Vec<Type>,
    /// The library's members are only declared when they are needed.
    pub is_declared: bool,
    pub fields: Vec<Field<'a>>,
    pub methods: Vec<MethodId>,
    /// The fields of its objects, with the inherited ones.
    pub slots: Vec<Variable>,
    pub static_initialiser: Option<u32>,
    pub instance_initialiser: Option<u32>,
    /// Present once an object of it can be made.
    pub dispatch: Option<Dispatch>,
}

#[derive(Default)]
pub struct Dispatch {
    pub functions: Vec<(u32, u32)>,
    /// How many of the methods that are called virtually have been looked up.
    pub linked: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Local(u32),
    /// With the class that it belongs to.
    Global(u32, ClassId),
    /// Of the object on the stack.
    Field(u32),
    /// Of the array and index on the stack.
    Element,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Access {
    Private,
    Package,
    Protected,
    Public,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Finality {
    Variable,
    /// Final, and given its value later.
    Blank,
    Fixed,
    /// A copy of a local variable, in a lambda or a local class.
    Captured,
}

#[derive(Clone)]
pub enum Constant<'a> {
    Unasked(Node<'a>),
    Known(Option<Value>),
}

#[derive(Clone)]
pub struct Field<'a> {
    pub name: &'a str,
    pub of: Type,
    pub storage: Storage,
    pub access: Access,
    pub finality: Finality,
    pub constant: Constant<'a>,
}

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Abstract,
    Written(Node<'a>),
    Native,
    /// A constructor that is not written.
    Default,
    /// A record's constructor, with what is written of it.
    Canonical(Option<Node<'a>>),
    Getter(u32),
    EnumValues,
    EnumValueOf,
}

#[derive(Clone)]
pub struct Method<'a> {
    pub name: &'a str,
    pub owner: ClassId,
    pub node: Option<Node<'a>>,
    pub variables: Vec<VariableId>,
    pub parameters: Vec<Type>,
    pub is_variadic: bool,
    pub result: Type,
    pub throws: Vec<Type>,
    pub is_static: bool,
    pub access: Access,
    pub body: Body<'a>,
    /// Once it is needed.
    pub function: Option<u32>,
}

impl<'a> Method<'a> {
    /// A public one that is not written, without parameters or a result.
    pub fn implied(name: &'a str, owner: ClassId, body: Body<'a>) -> Self {
        Self {
            name,
            owner,
            node: None,
            variables: Vec::new(),
            parameters: Vec::new(),
            is_variadic: false,
            result: Type::Void,
            throws: Vec::new(),
            is_static: false,
            access: Access::Public,
            body,
            function: None,
        }
    }

    pub fn is_abstract(&self) -> bool {
        matches!(self.body, Body::Abstract) && self.function.is_none()
    }
}

pub struct TypeVariable<'a> {
    pub name: &'a str,
    pub bounds: Vec<Type>,
}
