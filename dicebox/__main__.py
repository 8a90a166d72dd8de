"""`python -m dicebox` is the `dicebox` command."""

if __name__ == "__main__":
    import sys

    if not sys.flags.safe_path:
        del sys.path[0]  # or a file beside a bot could hide a standard module

    from dicebox_tui.cli import main

    main()
