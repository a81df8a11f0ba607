x-help: &help
  file: help.txt  # or run the program: command: [mytool, --help]

constraints:
  options-are-documented:
    every: {<<: *help, take: options}
    in:    {page: cli.md, column: Option, select: code}
    except: [--help]
    both_ways: true

  help-gives-the-documented-defaults:
    every: {<<: *help, take: defaults, key: {take: name}}
    in:    {page: cli.md, column: Default, key: {column: Option}}
    compare: values
