def why_equivalent(name, mutant):
    return None
