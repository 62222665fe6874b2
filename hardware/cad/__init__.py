"""What needs the heavy tools of `make hardware`: the solid model, the circuit board and their pictures."""
