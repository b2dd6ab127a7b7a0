from ruby_titles import make_title  # noqa: F401
