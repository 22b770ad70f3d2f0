export { fonts, palette } from "motionsim";
