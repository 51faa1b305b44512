def main() -> None:
    try:  # Importing takes a moment, and Ctrl+C should be as quiet then as later.
        from multiprocessing import freeze_support

        freeze_support()  # In a bundle, a worker process is this same program.
        from searchlab.cli.main import main

        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
