//! Lists that come a page at a time.

wire! {
    /// One page of a list.
    #[schemars(rename = "{T}Page")]
    pub struct Page<T> {
        pub items: Vec<T>,
        /// Pass it as `cursor` for the next page. The last page has none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub next: Option<String>,
    }

    /// Which page of a list to give.
    #[derive(Default)]
    pub struct PageQuery {
        /// The `next` of the page before.
        pub cursor: Option<String>,
        /// How many items at most; 20 by default.
        #[schemars(range(min = 1, max = 100))]
        pub limit: Option<u8>,
    }
}
