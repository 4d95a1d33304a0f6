import { storedSignal } from "../../platform/storage";
import { Switch } from "../../ui/fields";
import { text } from "./text";

export const autoPass = storedSignal("autoPass", false);

export function Settings() {
  const change = (checked: boolean) => {
    autoPass.value = checked;
  };
  return (
    <Switch
      label={text.autoPass}
      help={text.autoPassHelp}
      checked={autoPass.value}
      onChange={change}
    />
  );
}
