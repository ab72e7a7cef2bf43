//! Opening a connection to PostgreSQL, encrypted and verified as `sslmode` asks.

use std::error::Error;
use std::sync::Arc;
use std::time::SystemTime;
use std::{fmt, io};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, ActiveKeyExchange, SupportedKxGroup, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ClientConfig, DigitallySignedStruct, NamedGroup, RootCertStore, SignatureScheme};
use tokio_postgres::config::{ChannelBinding, SslMode};
use tokio_postgres::error::SqlState;
use tokio_postgres::{Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;
use x509_cert::der::Decode;

const REQUIREMENTS: &str = "To be verified, the server's certificate must be of X.509 version 3, come from an \
    authority in `sslrootcert` (or else the system's), not be an authority itself, have an RSA, P-256, P-384 or \
    Ed25519 key, and for verify-full name the host in subjectAltName. To encrypt without verifying, use \
    sslmode=require with no `sslrootcert` or `channel_binding`";

/// A URL's TLS settings. The last three are the paths in `sslrootcert`, `sslcert` and `sslkey`.
#[derive(Debug, Clone)]
pub(super) struct Tls {
    pub(super) verify: Verify,
    pub(super) roots: Option<String>,
    pub(super) certificate: Option<String>,
    pub(super) key: Option<String>,
}

/// What is checked in the server's certificate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verify {
    Nothing,
    Issuer,
    IssuerAndHost,
}

/// Opens connections to one database.
#[derive(Clone)]
pub(crate) struct Connector {
    config: Config,
    tls: MakeRustlsConnect,
    verifies: bool,
}

impl Connector {
    pub(super) fn new(config: Config, tls: &Tls) -> Result<Self, String> {
        #[expect(deprecated, reason = "the other provider adds minutes of compiling C to every build")]
        let mut provider = crypto::ring::default_provider();
        provider.kx_groups.push(&P521);
        let provider = Arc::new(provider);
        // Channel binding proves who the server is only if the server holds its certificate's key.
        let verifies = tls.verify != Verify::Nothing || config.get_channel_binding() == ChannelBinding::Require;
        let verifier = Verifier {
            verify: tls.verify,
            checks_signature: verifies,
            roots: if tls.verify == Verify::Nothing { RootCertStore::empty() } else { roots(tls.roots.as_deref())? },
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(Arc::clone(&provider)).with_safe_default_protocol_versions();
        let builder = builder.map_err(|error| error.to_string())?;
        let mut client = builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth();

        if let Some(certificate) = &tls.certificate {
            // `with_client_auth_cert` would refuse a version 1 certificate, which is for the server to judge.
            let path = tls.key.as_ref().unwrap_or(certificate);
            let key = PrivateKeyDer::from_pem_file(path).map_err(|error| unreadable("sslkey", path, error))?;
            let key = provider.key_provider.load_private_key(key).map_err(|error| unreadable("sslkey", path, error))?;
            let identity = CertifiedKey::new(certificates("sslcert", certificate)?, key);
            client.client_auth_cert_resolver = Arc::new(SingleCertAndKey::from(identity));
        }
        Ok(Self { config, tls: MakeRustlsConnect::new(client), verifies })
    }

    /// Connects, and spawns the task that drives the connection on the current runtime.
    pub(crate) async fn connect(&self) -> Result<Client, Box<dyn Error + Send + Sync>> {
        let error = match self.connect_with(&self.config).await {
            Ok(client) => return Ok(client),
            Err(error) => error,
        };
        let handshake_error = error.source().and_then(|cause| cause.downcast_ref::<io::Error>()?.get_ref());
        let handshake_error = handshake_error.and_then(|cause| cause.downcast_ref::<rustls::Error>());
        if let Some(cause) = handshake_error.filter(|_| self.verifies) {
            return Err(format!("TLS failed: {cause}. {REQUIREMENTS}").into());
        }
        // A server may offer TLS and then refuse it, as a `hostnossl` rule does.
        let tls_is_refused =
            handshake_error.is_some() || error.code() == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION);
        if self.config.get_ssl_mode() != SslMode::Prefer || !tls_is_refused {
            return Err(error.into());
        }
        if let Some(cause) = handshake_error {
            tracing::warn!("TLS to PostgreSQL failed ({cause}), so sslmode=prefer goes on without it");
        }
        self.connect_with(self.config.clone().ssl_mode(SslMode::Disable)).await.map_err(|second| {
            let [first, second] = [&error, &second].map(|error| error.source().unwrap_or(error).to_string());
            if first == second { first } else { format!("with TLS: {first}; without: {second}") }.into()
        })
    }

    async fn connect_with(&self, config: &Config) -> Result<Client, tokio_postgres::Error> {
        let (client, connection) = config.connect(self.tls.clone()).await?;
        // If the connection fails, the client's next statement says so.
        tokio::spawn(connection);
        Ok(client)
    }
}

/// The authorities in a file, or else the system's. rustls never looks at a root's dates, so expired ones are left out.
fn roots(path: Option<&str>) -> Result<RootCertStore, String> {
    let mut all = match path {
        Some(path) => certificates("sslrootcert", path)?,
        None => rustls_native_certs::load_native_certs().certs,
    };
    let expiry = |root: x509_cert::Certificate| root.tbs_certificate.validity.not_after.to_system_time();
    all.retain(|root| !x509_cert::Certificate::from_der(root).is_ok_and(|root| expiry(root) < SystemTime::now()));
    let mut store = RootCertStore::empty();
    store.add_parsable_certificates(all);
    match path {
        Some(path) if store.is_empty() => {
            Err(unreadable("sslrootcert", path, "its certificates are expired or invalid"))
        }
        _ => Ok(store),
    }
}

fn certificates(setting: &str, path: &str) -> Result<Vec<CertificateDer<'static>>, String> {
    let all = CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let some = all.and_then(|all| if all.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(all) });
    some.map_err(|error| unreadable(setting, path, error))
}

fn unreadable(setting: &str, path: &str, cause: impl fmt::Display) -> String {
    format!("cannot use `{setting}` {path}: {cause}")
}

/// Chooses which of rustls's checks to run. With none, any certificate will do, even one that rustls cannot parse.
#[derive(Debug)]
struct Verifier {
    verify: Verify,
    checks_signature: bool,
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        intermediates: &[CertificateDer],
        host: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if self.verify != Verify::Nothing {
            let parsed = ParsedCertificate::try_from(certificate)?;
            verify_server_cert_signed_by_trust_anchor(&parsed, &self.roots, intermediates, now, self.algorithms.all)?;
            if self.verify == Verify::IssuerAndHost {
                verify_server_name(&parsed, host)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        if self.checks_signature {
            crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)?;
        }
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        if self.checks_signature {
            crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)?;
        }
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        let mut schemes = self.algorithms.supported_schemes();
        if !self.checks_signature {
            // The last is for RSA-PSS keys, which rustls has no name for.
            schemes.extend([SignatureScheme::ECDSA_NISTP521_SHA512, 0x0809.into()]);
        }
        schemes
    }
}

/// A TLS 1.2 server presents a P-521 certificate only to a client that also lists that curve for key exchange. We list
/// it last, and PostgreSQL exchanges keys on P-256 unless told otherwise.
#[derive(Debug)]
struct P521;

impl SupportedKxGroup for P521 {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, rustls::Error> {
        Err(rustls::Error::General("key exchange on P-521 is not supported: change the server's ssl_ecdh_curve".into()))
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::secp521r1
    }
}
