// A classic script that runs before the first paint, so that a dark page never flashes white.
{
  let chosen;
  try {
    chosen = JSON.parse(localStorage.getItem(`igroteka:${location.pathname.replace(/[^/]*$/, "")}:theme`) ?? "null");
  } catch {
    // Storage is blocked: the system's theme holds.
  }
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  document.documentElement.dataset.theme = chosen === "dark" || chosen === "light" ? chosen : system;
}
