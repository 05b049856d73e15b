import { replaceSecrets } from "../../domain/masks.ts";
import type { Holder, PlacedText } from "./secret-holders.ts";

export interface StoredSecret {
  owner: string;
  secret: string;
  /** Its name, without the number that tells it from its namesakes. */
  stem: string;
  /** Its owner's texts, as they are exported. */
  texts: PlacedText[];
}

/** Writes each secret as a generated `${NAME}`, and keeps what each name stands for. */
export class SecretNames {
  readonly values = new Map<string, StoredSecret>();

  /** `referredTo` are the variables that the settings name already, which must keep their meaning. */
  constructor(private readonly referredTo: ReadonlySet<string>) {}

  hide<Settings>(holder: Holder<Settings>, settings: Settings): Settings {
    const owner = holder.ownerOf(settings);
    const texts: PlacedText[] = [];
    return holder.rewrite(settings, (secretText) => {
      const text = replaceSecrets(secretText, (secret, label) =>
        this.add({ owner, secret, stem: stemOf(holder.prefixOf(settings), label), texts }),
      );
      texts.push({ place: secretText.place, text });
      return text;
    });
  }

  /** Gives the reference that stands for it. */
  private add(stored: StoredSecret): string {
    let name = stored.stem;
    for (let count = 2; this.values.has(name) || this.referredTo.has(name); count++) name = `${stored.stem}_${count}`;
    this.values.set(name, stored);
    return `\${${name}}`;
  }
}

function stemOf(prefix: string, label: string): string {
  const words = `${prefix} ${label}`.toUpperCase().match(/[A-Z0-9]+/g) ?? [];
  return words.join("_").replace(/^(?=\d|TOOLYARD_|$)/, "SECRET_");
}
