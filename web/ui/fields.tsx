import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";

interface ChoiceProps<T> {
  label: string;
  help?: string;
  options: readonly T[];
  value: T;
  nameOf?(option: T): string;
  onChange(value: T): void;
}

/** One of a few options, side by side. */
export function Choice<T>({ label, help, options, value, nameOf, onChange }: ChoiceProps<T>) {
  const group = useId();
  return (
    <Options label={label} help={help}>
      {options.map((option) => (
        <label key={String(option)}>
          <input
            type="radio"
            name={group}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          <span>{nameOf ? nameOf(option) : String(option)}</span>
        </label>
      ))}
    </Options>
  );
}

interface ExplainedChoiceProps<T extends string> {
  label: string;
  /** For each option its name, and a line on what it means. */
  options: Record<T, string[]>;
  /** Those that may be chosen. */
  allowed: string[] | undefined;
  value: T;
  onChange(value: T): void;
}

export function ExplainedChoice<T extends string>({
  options,
  allowed,
  ...props
}: ExplainedChoiceProps<T>) {
  return (
    <Choice
      {...props}
      help={options[props.value][1]}
      options={Object.keys(options).filter((option) => allowed?.includes(option)) as T[]}
      nameOf={(option) => options[option][0] ?? option}
    />
  );
}

export function Options(props: { label: string; help?: string; children: ComponentChildren }) {
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class="options">{props.children}</div>
      {props.help && <p class="help">{props.help}</p>}
    </fieldset>
  );
}

interface SwitchProps {
  label: string;
  help?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Switch({ label, help, checked, onChange }: SwitchProps) {
  // It moves when `checked` does, which may take the server's word.
  const ask = (event: Event) => {
    (event.currentTarget as HTMLInputElement).checked = checked;
    onChange(!checked);
  };
  return (
    <label class="switch">
      <span>
        <b>{label}</b>
        {help && <span class="help">{help}</span>}
      </span>
      <input type="checkbox" checked={checked} onChange={ask} />
    </label>
  );
}

interface TextFieldProps extends InputHTMLAttributes<HTMLInputElement> {
  label: string;
  help?: string;
  error?: string | null;
  onText(text: string): void;
}

export function TextField({ label, help, error, onText, ...input }: TextFieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        class="text-input"
        autocomplete="off"
        aria-invalid={!!error}
        onInput={(event) => onText(event.currentTarget.value)}
        {...input}
      />
      {help && !error && <p class="help">{help}</p>}
      {error && (
        <p class="help error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

/** Whether every field of the open dialog is accepted. If not, leads to the first that says why. */
export function checkFields(): boolean {
  const field = document.querySelector<HTMLElement>("[aria-modal] [aria-invalid=true]");
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
  return !field;
}

export function Form(props: { class?: string; children: ComponentChildren; onSubmit(): void }) {
  const submit = (event: Event) => {
    event.preventDefault();
    props.onSubmit();
  };
  return (
    <form class={props.class ?? "stack"} onSubmit={submit}>
      {props.children}
    </form>
  );
}
