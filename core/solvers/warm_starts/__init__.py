"""Quick guesses at a kernel SVM's alphas. The solver checks each one against the KKT conditions
and carries on from it, so a bad guess costs only time."""
