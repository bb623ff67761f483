// Names come from world files, so everything here writes text and never markup.

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export function element(tag: string, ...children: (string | Node)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Leaves unchanged text alone, so that it can be selected. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export interface Choice {
  readonly label: string;
  readonly choose: () => void;
}

/** Fills `group` with buttons, of which one is pressed. */
export function offer(group: HTMLElement, choices: readonly Choice[], chosen = 0): void {
  const buttons = choices.map(({ label, choose }, index) => {
    const button = element("button", label);
    button.setAttribute("aria-pressed", String(index === chosen));
    button.onclick = () => {
      choose();
      for (const other of buttons) other.setAttribute("aria-pressed", String(other === button));
    };
    return button;
  });
  group.replaceChildren(...buttons);
}
