from pinned_titles import pin, plug_in  # noqa: F401
from ruby_titles import make_title  # noqa: F401
