// What build.js makes of an import of `asset:PATH`.

declare module "asset:*" {
  /** Relative to the page. */
  const url: string;
  export default url;
}
