"""Python 3 has all of these anyway."""

annotations = None
division = None
print_function = None
