import { InvalidArgumentError, Option } from "commander";

/** An option whose value is kept under the name of the REST field that it sets. */
class FieldOption extends Option {
  constructor(
    private readonly field: string,
    flags: string,
    description?: string,
  ) {
    super(flags, description);
  }

  override attributeName(): string {
    return this.field;
  }
}

export function text(field: string, flags: string, description: string): Option {
  return new FieldOption(field, flags, description);
}

/** `""` passes, since it clears a field. The hub checks the range. */
export function number(field: string, flags: string, description: string): Option {
  return text(field, flags, description).argParser((value) => {
    if (!/^\d*$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
    return value && Number(value);
  });
}

export function repeated(field: string, flags: string, description: string): Option {
  return text(field, flags, description).argParser((value, earlier: string[] = []) => [...earlier, value]);
}

/** Names with commas between them, in one option or several. */
export function list(field: string, flags: string, description: string): Option {
  return text(field, flags, description).argParser((value, earlier: string[] = []) => [
    ...earlier,
    ...value.split(",").flatMap((name) => name.trim() || []),
  ]);
}

/** `--name` and `--no-name`. With neither, the field is left alone. */
export function toggle(field: string, name: string, description: string): Option[] {
  return [
    text(field, `--${name}`, `${description} (or --no-${name})`),
    new FieldOption(field, `--no-${name}`).hideHelp(),
  ];
}
