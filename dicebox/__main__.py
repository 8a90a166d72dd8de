"""`python -m dicebox` is the `dicebox` command."""

if __name__ == "__main__":
    from dicebox_tui.cli import main

    main()
