"""Shallow and deep copies."""


def _is_shared(value: object) -> bool:
    return "_class_items_" in _hooks(type(value)) or not (isinstance(value, (list, dict, set, tuple)) or _is_own(value))


def _is_own(value: object) -> bool:
    return hasattr(type(value), "_annotated_") and type(value) is not type


def _filled(made: object, value: object, copy_part: object) -> object:
    for name, part in _own_attributes(value).items():
        object.__setattr__(made, name, copy_part(part))
    return made


def copy(value: object) -> object:
    if _special(value, "__copy__") is not None:
        return value.__copy__()
    if _is_shared(value):
        return value
    if not _is_own(value):
        return value if type(value) is tuple else value.copy()
    plain = None if _plain(value) is value else copy(_plain(value))
    return _filled(_new_instance(type(value), plain), value, lambda part: part)


def deepcopy(value: object, memo: object = None) -> object:
    if _is_shared(value):
        return value
    memo = {} if memo is None else memo
    if id(value) in memo:
        return memo[id(value)]
    if _special(value, "__deepcopy__") is not None:
        return value.__deepcopy__(memo)
    if type(value) is tuple:
        return tuple([deepcopy(item, memo) for item in value])
    if _is_own(value):
        plain = None if _plain(value) is value else deepcopy(_plain(value), memo)
        made = memo[id(value)] = _new_instance(type(value), plain)
        return _filled(made, value, lambda part: deepcopy(part, memo))
    made = memo[id(value)] = type(value)()
    if type(value) is dict:
        for key, item in value.items():
            made[deepcopy(key, memo)] = deepcopy(item, memo)
    else:
        (made.extend if type(value) is list else made.update)([deepcopy(item, memo) for item in value])
    return made
