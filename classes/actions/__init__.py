"""Every change to a class. Its lock comes after players' locks and before a tournament's."""
