export { pngStill as gif } from "./png-files.js";
