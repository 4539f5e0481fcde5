//! Reaching Postgres by its socket and over TLS, and the cause when that fails.

use super::connect;
use crate::support::*;

const NEW: &str = "openssl req -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost";
const LEAF: &str = "-x509 -CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE";

/// Makes `NAME.crt` and `NAME.key` for each kind of certificate.
async fn issue(postgres: &Service) {
    let named = "-addext subjectAltName=IP:127.0.0.1";
    for (name, how) in [
        ("ca", format!("-x509 -addext basicConstraints=CA:TRUE {named}")),
        ("good", format!("{LEAF} {named}")),
        ("nameless", LEAF.into()),
        ("request", String::new()),
    ] {
        postgres.run(&format!("{NEW} {how} -keyout {name}.key -out {name}.crt")).await;
    }
    // OpenSSL makes version 1 by default until 3.2, and from then on when asked to, if no settings add extensions.
    if postgres.try_run(&format!("{NEW} -x509v1 -config /dev/null -keyout old.key -out old.crt")).await.is_err() {
        postgres.run("openssl x509 -req -in request.crt -signkey request.key -out old.crt").await;
        postgres.run("cp -p request.key old.key").await;
    }
    postgres.run("openssl pkey -in good.key -aes128 -passout pass:hunter2 -out locked.key").await;
    postgres.run("openssl x509 -in good.crt -outform DER -out good.der").await;
}

#[tokio::test]
async fn sockets_and_certificates_work_or_their_fault_is_named() {
    let postgres = Service::postgres().await;
    let (url, folder) = (reqwest::Url::parse(&postgres.url).unwrap(), postgres.folder().display());
    let by_socket = format!("postgres://igroteka:{}@/postgres?port={}", url.password().unwrap(), url.port().unwrap());
    connect(&format!("{by_socket}&host={folder}&sslmode=require")).await.unwrap();
    let complaint = connect(&format!("{by_socket}&host={folder}/data")).await.unwrap_err();
    assert!(complaint.contains(&format!("{folder}/data/.s.PGSQL.")), "{complaint}");

    let with =
        async |parameters: &str| connect(&format!("{url}?{}", parameters.replace('~', &folder.to_string()))).await;
    assert!(with("sslmode=require").await.unwrap_err().contains("does not support TLS"));
    issue(&postgres).await;
    let present = |name: &str| {
        let files =
            format!("ssl_cert_file = '../{name}.crt'\nssl_key_file = '../{name}.key'\nssl_ca_file = '../ca.crt'");
        postgres.write("data/postgresql.auto.conf", &format!("ssl = on\n{files}\n"));
        postgres.reload();
    };
    let verified = "sslmode=verify-full&sslrootcert=~/ca.crt";
    for (name, cause) in [("ca", "CA:FALSE"), ("nameless", "Common Name"), ("old", "version 1")] {
        present(name);
        eventually(cause, async || with(verified).await.err().filter(|complaint| complaint.contains(cause))).await;
    }
    present("good");
    eventually("TLS", async || with(&format!("{verified}&sslcert=~/good.crt&sslkey=~/good.key")).await.ok()).await;

    for (parameters, cause) in [
        ("sslmode=verify-full", "unknown authority"),
        ("sslmode=verify-ca&sslrootcert=~/missing.crt", "missing.crt: No such file"),
        ("sslmode=verify-ca&sslrootcert=~/good.der", "good.der holds no certificate in PEM form"),
        ("sslcert=~/good.crt", "given together"),
        ("sslcert=~/good.crt&sslkey=~/good.crt", "no private key"),
        ("sslcert=~/good.crt&sslkey=~/ca.key", "not the key of the certificate"),
        ("sslcert=~/good.crt&sslkey=~/locked.key&sslpassword=hunter2", "locked.key is encrypted"),
        ("sslcert=~/good.crt&sslkey=-----BEGIN%20hunter2-----", "sslkey must name a file"),
        ("sslcert=~/old.crt&sslkey=~/old.key", "sslcert or sslrootcert cannot be used: it is X.509 version 1"),
    ] {
        let complaint = with(parameters).await.unwrap_err();
        assert!(complaint.contains(cause) && !complaint.contains("hunter2"), "{parameters}: {complaint}");
    }
}
