"""The calls of `Scout`. The module `name` defines `name(session, ...)`, which users call as `scout.name(...)`."""
