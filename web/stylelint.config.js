// The CSS may use only what the browsers in package.json have.

const FUNCTIONS = "calc clamp inset linear-gradient max min minmax repeat rotate var";

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": true,
    // That rule knows nothing of functions. Look a new one up before you add it here.
    "function-allowed-list": FUNCTIONS.split(" "),
  },
};
