import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

export default defineConfig({
  plugins: [viteSingleFile()],
  // The libraries' licence notices travel with the page.
  esbuild: { legalComments: "eof" },
  build: { target: "es2022", modulePreload: false, reportCompressedSize: false },
});
