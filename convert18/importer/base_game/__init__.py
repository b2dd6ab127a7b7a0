"""What upstream's engine supplies to every title: our own tables of it, and stand-ins for its classes."""
