//! TLS as libpq does it: `sslmode=require` only encrypts, `verify-ca` checks who signed the server's certificate, and
//! `verify-full` also checks the host that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ClientConfig, DigitallySignedStruct, Error, PeerMisbehaved, SignatureScheme};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::certificate::{Authorities, Certificate};
use super::store_error;
use crate::server::store::{Result, StoreError};

#[derive(Debug, Clone)]
pub(super) struct Tls {
    pub(super) check: Check,
    /// The authorities to trust, in place of the system's.
    pub(super) roots: Option<PathBuf>,
    /// Our own certificate and its key, for a server that asks for them.
    pub(super) identity: Option<(PathBuf, PathBuf)>,
}

/// What the server's certificate has to prove. Each includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Check {
    Nothing,
    Authority,
    Host,
}

impl Tls {
    pub(super) fn connector(&self) -> Result<MakeRustlsConnect> {
        #[expect(
            deprecated,
            reason = "the other provider adds post-quantum key exchange, and minutes of C to every build"
        )]
        let provider = Arc::new(crypto::ring::default_provider());
        let roots = match (self.check, &self.roots) {
            (Check::Nothing, _) => Vec::new(),
            (_, Some(path)) => certificates("sslrootcert", path)?,
            (_, None) => rustls_native_certs::load_native_certs().certs,
        };
        let algorithms = provider.signature_verification_algorithms;
        let verifier = Verifier { check: self.check, authorities: Authorities::new(roots, algorithms.all), algorithms };
        let builder = ClientConfig::builder_with_provider(Arc::clone(&provider)).with_safe_default_protocol_versions();
        let builder = builder
            .map_err(|error| store_error(&error))?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let Some((certificate, key)) = &self.identity else {
            return Ok(MakeRustlsConnect::new(builder.with_no_client_auth()));
        };

        // The usual builder would refuse a certificate of version 1.
        let key = PrivateKeyDer::from_pem_file(key).map_err(|error| unreadable("sslkey", key, &error))?;
        let key = provider.key_provider.load_private_key(key).map_err(|error| store_error(&error))?;
        let identity = SingleCertAndKey::from(CertifiedKey::new(certificates("sslcert", certificate)?, key));
        Ok(MakeRustlsConnect::new(builder.with_client_cert_resolver(Arc::new(identity))))
    }
}

fn certificates(parameter: &str, path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let all = CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let some = all.and_then(|all| if all.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(all) });
    some.map_err(|error| unreadable(parameter, path, &error))
}

fn unreadable(parameter: &str, path: &Path, error: &pem::Error) -> StoreError {
    StoreError::Unavailable(format!("cannot read {parameter} {}: {error}", path.display()))
}

#[derive(Debug)]
struct Verifier {
    check: Check,
    authorities: Authorities,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        intermediates: &[CertificateDer],
        host: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.check >= Check::Authority {
            self.authorities.vouch_for(&Certificate::read(own)?, intermediates, now)?;
        }
        if self.check >= Check::Host {
            Certificate::read(own)?.names(host)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let scheme = self.algorithms.mapping.iter().find(|(scheme, _)| *scheme == signature.scheme);
        let (_, algorithms) = scheme.ok_or(PeerMisbehaved::SignedHandshakeWithUnadvertisedSigScheme)?;
        let signed =
            Certificate::read(certificate)?.has_signed(message, signature.signature(), algorithms.iter().copied());
        signed.map(|()| HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = Certificate::read(certificate)?.public_key()?;
        crypto::verify_tls13_signature_with_raw_key(message, &key, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
