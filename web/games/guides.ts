// Apart from list.ts, so that the illustrated rules stay out of the first load.
import type { FunctionComponent } from "preact";
import { Guide as doudizhu } from "./doudizhu/guide";
import { Guide as niuniu } from "./niuniu/guide";

/** Each is given the ID of the form to explain. */
export const guides: Record<string, FunctionComponent<{ form: string }>> = { doudizhu, niuniu };
