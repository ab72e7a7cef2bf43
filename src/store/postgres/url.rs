use std::fmt;
use std::path::PathBuf;

use tokio_postgres::config::{Config, Host, SslMode};

/// A connection URL. However it is printed, the password is left out.
#[derive(Debug, Clone)]
pub(crate) struct PostgresUrl {
    pub(super) config: Config,
    /// Whether the server's certificate must be trusted, and name the host.
    pub(super) verify: bool,
    /// The authorities to trust, in place of the system's.
    pub(super) root_certificates: Option<PathBuf>,
}

impl PostgresUrl {
    /// Reads what follows `postgres://`. The driver lacks two of libpq's TLS settings, so they are taken out first.
    pub(in crate::store) fn read(rest: &str) -> Result<Self, String> {
        let (server, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (mut verify, mut root_certificates, mut kept) = (false, None, Vec::new());
        for setting in query.split('&').filter(|setting| !setting.is_empty()) {
            match form_urlencoded::parse(setting.as_bytes()).next().as_ref().map(|(name, value)| (&**name, &**value)) {
                Some(("sslmode", "verify-ca" | "verify-full")) => verify = true,
                Some(("sslrootcert", "system")) => verify = true,
                Some(("sslrootcert", path)) => root_certificates = Some(path.into()),
                _ => kept.push(setting),
            }
        }
        let mut config: Config = format!("postgres://{server}?{}", kept.join("&")).parse().or(Err(
            "the URL cannot be read: check its settings, and percent-encode any of @ : / ? # % in the password",
        ))?;
        if verify {
            config.ssl_mode(SslMode::Require);
        }
        if config.get_application_name().is_none() {
            config.application_name("fourinarow");
        }
        Ok(Self { config, verify: verify || root_certificates.is_some(), root_certificates })
    }
}

impl fmt::Display for PostgresUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // An `@` that was not encoded leaves the end of the password in front of the host.
        let shown = |text: &'_ str| text.rsplit('@').next().unwrap_or_default().to_owned();
        let host = match self.config.get_hosts().first() {
            Some(Host::Tcp(host)) => shown(host),
            _ => "localhost".to_owned(),
        };
        let port = self.config.get_ports().first().unwrap_or(&5432);
        write!(f, "postgres://{host}:{port}/{}", shown(self.config.get_dbname().unwrap_or_default()))
    }
}
