// A page script imports its style sheet, which the build writes beside it.
declare module "*.css";
