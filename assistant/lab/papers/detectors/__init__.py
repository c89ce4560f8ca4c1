"""The networks of the three other papers."""
