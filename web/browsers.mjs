// The oldest browsers that the page works in. The build lowers what it can to them, and
// scripts/compat/ refuses the rest. The names are those of MDN's compatibility data.
export const OLDEST = {
  chrome: "80",
  chrome_android: "80",
  webview_android: "80", // chat apps such as WeChat bring an engine that lags years behind
  safari: "14.1",
  safari_ios: "14.5", // also every other browser and app on an iPhone
  firefox: "78",
};

export const ESBUILD_TARGET = [
  `chrome${OLDEST.chrome}`,
  `safari${OLDEST.safari}`,
  `ios${OLDEST.safari_ios}`,
  `firefox${OLDEST.firefox}`,
];
