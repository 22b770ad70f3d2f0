// What `import ... from "motionsim/figures"` gives a scene.
export {};
