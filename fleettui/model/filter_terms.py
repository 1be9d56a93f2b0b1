"""Terms of the `/` filter, for code that links to a filtered table."""


def in_cluster(name: str) -> str:
    """The term for one cluster. A filter cannot spell a quote, so any character stands for it."""
    return 'cluster:"{}"'.format(name.replace('"', "?"))
