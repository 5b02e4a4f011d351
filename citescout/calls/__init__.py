"""The calls of `Scout`. The module `name` defines `name(session, ...)`, called as `scout.name(...)`."""
