// The script tag's entry. The site is the folder that the script came from.

import { define } from "./element";

define(new URL(".", (document.currentScript as HTMLScriptElement).src));
