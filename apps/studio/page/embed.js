// node embed.js PAGE.html OUT.cpp: writes the definition of riposte::studio::page().
import { readFileSync, writeFileSync } from "node:fs";

const [input, output] = process.argv.slice(2);
const octal = (byte) => "\\" + byte.charCodeAt(0).toString(8).padStart(3, "0");
// "?" is escaped for the sake of trigraphs.
const literals = readFileSync(input, "latin1")
  .match(/.{1,2000}/gs)
  .map((piece) => `"${piece.replace(/[^ -~]|["\\?]/g, octal)}"`);

writeFileSync(
  output,
  `#include "studio/page.h"

std::string_view riposte::studio::page() {
    static const char text[] =
${literals.join("\n")};
    return {text, sizeof text - 1};
}
`,
);
