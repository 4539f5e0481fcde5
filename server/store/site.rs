//! What admins have set for the whole site.

use igroteka_protocol::PlayerId;
use serde_json::{Map, Value};

use super::lanes::Lane;
use super::sql::{Row, json};
use super::{NodeKey, Result, Store, StoreError, nodes};

#[derive(Default)]
pub(crate) struct StoredSite {
    pub version: i64,
    /// Any that a later release has set are among them, and are kept.
    pub settings: Map<String, Value>,
    pub logo: Option<Vec<u8>>,
}

const SELECT: &str = "SELECT version, settings, logo FROM site";

impl Store {
    /// The settings' version, the nodes that were started as private, and the admins.
    pub async fn site_standing(&self) -> Result<(i64, Vec<NodeKey>, Vec<PlayerId>)> {
        let sql = "SELECT (SELECT coalesce(max(version), 0) FROM site) AS version, nodes.key, NULL AS admin
                   FROM service LEFT JOIN nodes ON nodes.private
                   UNION ALL SELECT 0, NULL, id FROM players WHERE admin AND banned_at IS NULL";
        let (mut version, mut private, mut admins) = (0_i64, Vec::new(), Vec::new());
        for row in self.lanes.reader(Lane::Rooms).await?.sql(sql).all().await? {
            version = version.max(row.get("version")?);
            admins.extend(row.get::<Option<_>>("admin")?.map(PlayerId));
            private.extend(row.get::<Option<i64>>("key")?.map(NodeKey));
        }
        // Asked to sort them, SQLite would go through every player by id.
        admins.sort_by_key(|admin| admin.0);
        Ok((version, private, admins))
    }

    pub async fn mark_private(&self, node: NodeKey) -> Result<()> {
        let sql = "UPDATE nodes SET private = TRUE WHERE key = $1";
        self.writer().await?.sql(sql).bind(node.0).run().await.map(drop)
    }

    pub async fn site(&self) -> Result<StoredSite> {
        stored(self.lanes.reader(Lane::Rooms).await?.sql(SELECT).first().await?)
    }

    pub async fn change_site(&self, change: impl FnOnce(&mut StoredSite)) -> Result<()> {
        let mut db = self.transaction().await?;
        nodes::lock_service(&mut db).await?;
        let mut site = stored(db.sql(SELECT).first().await?)?;
        change(&mut site);
        let sql = "INSERT INTO site (key, version, settings, logo) VALUES (1, $1, $2, $3)
                   ON CONFLICT (key) DO UPDATE SET version = $1, settings = $2, logo = $3";
        db.sql(sql).bind(site.version + 1).bind(json(&site.settings)).bind(site.logo).run().await?;
        db.commit().await
    }
}

fn stored(row: Option<Row>) -> Result<StoredSite> {
    let Some(row) = row else { return Ok(StoredSite::default()) };
    let settings = serde_json::from_str(row.get("settings")?).map_err(|_| StoreError::Damaged("settings"))?;
    Ok(StoredSite { version: row.get("version")?, settings, logo: row.get("logo")? })
}
