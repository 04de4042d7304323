
# Cases with inputs of their own, which every check runs too. `inputs` and `expected` are .npy files.
# A case with `ranges` is one that labrun found, to reach the branch on the line that it is named
# after. Delete it if your kernel will never meet such inputs. `absolute` replaces that tolerance.
named_cases:
